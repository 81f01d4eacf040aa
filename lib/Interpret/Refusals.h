#pragma once

#include "Interpret/Part.h"

namespace launchlint {

/// How the arm of a test ends. The last two end the program.
enum class ArmEnd : uint8_t { GoesOn, Leaves, Finishes, Fails };

/// `return 1;` or `return status;`, but not `return false;`, which may only say that it skipped.
bool returnsError(const ir::Node *Arm);

/// Whether every comparison in the condition is about the status of a runtime call.
bool testsOnlyStatus(const Term *Condition);

/// Follows the runtime's last error, and notes on each launch what the code does about it.
class Refusals : Part {
public:
  using Part::Part;

  /// `Position` is in the trace. The launch may be what the code does about an earlier error.
  void noteLaunch(size_t Position, llvm::ArrayRef<const Term *> Sizes);
  /// What a launch function returns that was called when there were so many `pending`.
  const Value *statusSince(size_t Count, const Node *Site);
  size_t pending() const { return Pending.size(); }
  /// Returns the status of an opt-in of that many bytes.
  const Value *noteOptIn(std::string KernelKey, const Term *Bytes);
  /// What `cudaGetLastError` or `cudaPeekAtLastError` returns.
  const Value *lastError(bool Clears);

  /// The arms and their ends are those for false and for true.
  void noteTest(const Term *Holds, std::array<const Node *, 2> Arms, std::array<ArmEnd, 2> Ends);
  void noteComparison(llvm::ArrayRef<const Value *> Operands, const Node *Site);
  /// A call is about to be made, which may be what is left to do once a launch has failed.
  void noteSequel(const Node *Site);
  /// A loop that goes on only after an error tries again.
  void noteLoopTest(const Term *Runs, const Node *Loop);
  void noteContinue(const Node *Continue);
  /// The current paths are about to throw to it.
  void noteHandler(const Node *Handler);
  /// A call out of sight may be a test framework's demand for the error.
  void noteCall(const Call &Made);
  /// It may demand that the launches in its arguments fail, once those have been run.
  void noteLaunchesIn(const Call &Made);
  /// Code out of sight may throw if the status is bad.
  void noteMayThrow(const Term *Status);
  /// A statement that is not understood may fetch the error.
  void noteStatement(const Node *Statement);

private:
  struct OptIn {
    const Guard *Paths = nullptr;
    std::string KernelKey;
    const Term *Bytes = nullptr;
  };

  /// What the code does if a kernel's opt-in is refused.
  struct OptInAnswer {
    bool IsByLibrary = false;
    /// Where it does the work another way, and where it only hands an error to its caller.
    Location ExpectedAt, PassedOnAt;
    /// The kernel's launches, by their positions in the trace.
    std::vector<size_t> Launches;
  };

  void apply(const OptInAnswer &Answer, size_t Position);
  const Term *unlessRefused(const OptIn &Made, const Term *Status, const Term *Otherwise);
  void reactIn(const Node *Handler, const Term *Status);
  const Term *statusOf(llvm::ArrayRef<size_t> Positions);
  /// A function that asks whether something works expects that it may not.
  void noteProbe(const Term *Status);
  llvm::SmallVector<const Term *, 1> launchStatusesIn(llvm::ArrayRef<const Term *> Values) const;
  const Term *withStatus(const Term *Value, const Term *Status, Number Code);
  /// The status that must have been bad for the current paths to be taken, or null.
  const Term *impliedRefusal();
  void react(const Term *Status, Reaction How, const Location &At);
  Reaction goingOn() const;
  /// Sets `MayReadError` on the pending launches from `First` on.
  void mayRead(size_t First = 0);

  /// The launches and the opt-ins since the last error was fetched.
  std::vector<size_t> Pending;
  std::vector<OptIn> OptIns;
  /// How many of those launches `mayRead` has been over.
  size_t Marked = 0;
  /// Statuses on which the code has left if they were good.
  llvm::DenseSet<const Term *> LeftIfGood;
  llvm::DenseMap<const Term *, std::vector<size_t>> LaunchesOf;
  llvm::DenseMap<const Term *, const Term *> RefusalOfTest;
  /// By the kernel's key, and by the status of each opt-in.
  std::map<std::string, OptInAnswer> Answers;
  llvm::DenseMap<const Term *, OptInAnswer *> AnswerOf;
  bool LibraryHasRun = false;
};

} // namespace launchlint
