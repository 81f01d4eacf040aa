#pragma once

#include "Interpret/Part.h"

namespace launchlint {

/// Forks, ends and joins paths, and tells the judge about each test of host code.
class Branches : Part {
public:
  using Part::Part;
  using Action = llvm::function_ref<const Value *()>;

  const Term *freshCondition(Symbol::Kind Origin, llvm::StringRef Name,
                             const Lineage *Reads = nullptr);
  const Value *branch(const Term *Condition, Action Then, Action Else);
  const Value *forEachAlternative(const Value *Of,
                                  llvm::function_ref<const Value *(const Value *)> Apply);

  /// `Declared` is the `Declare` of a variable in the test, if it has one.
  const Term *condition(const Node *Test, const Node *Declared = nullptr);
  /// Runs the arms, for false and for true, of the test that `condition` has just given.
  const Value *decide(const Term *Holds, std::array<const Node *, 2> Arms,
                      llvm::function_ref<const Value *(const Node *)> RunArm);
  void noteTest(const Term *Holds, const Node *Where, const Lineage *Reads);
  /// Notes that the condition holds on the way to all that comes later.
  void letOn(const Term *Holds);

  void require(const Term *Condition);
  /// Ends all paths. `IsClean` is for `exit(0)`.
  void stop(bool IsClean = false);
  bool stoppedCleanly() const { return StoppedCleanly; }
  /// Goes on only under an opaque condition.
  void mayStop(Symbol::Kind Origin, llvm::StringRef Name, const Node *Where, const Lineage *Reads);

  /// How often paths have ended without returning.
  size_t Aborts = 0;

private:
  size_t jumps() const;

  /// The paths that `mayStop` left last.
  const Guard *MayHaveStopped = nullptr;
  bool StoppedCleanly = false;
  /// What the last test read.
  const Lineage *LastTest = nullptr;
  llvm::DenseSet<std::pair<const Term *, const Node *>> Placed;
};

} // namespace launchlint
