#pragma once

#include "Interpret/Branches.h"
#include "Interpret/Budgets.h"
#include "Interpret/Calls.h"
#include "Interpret/Closures.h"
#include "Interpret/Dispatches.h"
#include "Interpret/Exceptions.h"
#include "Interpret/Globals.h"
#include "Interpret/Guesses.h"
#include "Interpret/Helpers.h"
#include "Interpret/Loops.h"
#include "Interpret/Objects.h"
#include "Interpret/Outsiders.h"
#include "Interpret/Recorder.h"
#include "Interpret/Refusals.h"
#include "Interpret/SharedPlaces.h"
#include "Interpret/Skim.h"
#include "Interpret/Statements.h"
#include "Interpret/Templates.h"
#include "Interpret/Unseen.h"
#include "Interpret/Variables.h"
#include "llvm/Support/SaveAndRestore.h"

namespace launchlint {

/// What a run came across.
struct Trace {
  std::vector<Launch> Launches;
  /// One for each launch.
  std::vector<const ir::Site *> Sites;
  /// The calls that led to a launch through a function of another file.
  std::vector<Location> LinkedCalls;
  /// The calls into other files that may launch, and whether all that they called was run.
  std::vector<std::pair<Location, bool>> CallsElsewhere;
  std::vector<SettingCall> Settings;
  std::vector<OpenDispatch> Dispatches;
  /// The kernels that those name, by key.
  std::map<std::string, const FunctionValue *> Kernels;
  /// Definitions that were run, and those that may have been called without being run.
  llvm::DenseSet<const ir::Function *> Entered, Missed;
  /// Those of the latter whose caller in another file had only unknown objects to hand them.
  llvm::DenseSet<const ir::Function *> ToldNothing;
  /// The virtual methods that were called, whatever the GPU, on an object of unknown class.
  llvm::DenseSet<const ir::Function *> Unresolved;
  /// In a kernel's body.
  std::vector<SharedAccess> Accesses;
  std::vector<IndexGuard> Guards;
};

/// Runs the IR on terms instead of numbers. Both arms of a branch run, and their states merge into
/// one whose values hold the branch, so the work grows with the code and not with its paths.
///
/// Its contract: under its `Reached` condition, a recorded term equals the value at run time. What
/// it cannot follow becomes a symbol, and so does all that this could have written. It goes by
/// names where types are missing, so broken code and templates without arguments run too.
///
/// It runs expressions itself, and leaves all else to its parts.
class Interpreter final : public Machine {
  using Node = ir::Node;

public:
  explicit Interpreter(const Program &Code);

  /// Runs a function on inputs, or on opaque values if it `HasOwnCallers` which choose them. This
  /// and `runKernel` return the steps taken.
  int64_t runEntry(const ir::Function *Function, int64_t Budget, bool HasOwnCallers = false);
  /// Runs a kernel with symbols for its parameters and indices.
  int64_t runKernel(const FunctionValue &Kernel);
  /// The value of an expression in a kernel's declaration.
  std::optional<int64_t> constantIn(const Node *Argument, const FunctionValue &Kernel);

  /// Gives a reference for an lvalue.
  const Value *evaluate(const Node *Source);
  const Value *valueOf(const Node *Source) { return load(evaluate(Source)); }
  /// Runs the operands of what is not followed, and forgets what that could write.
  const Value *evaluateOpaque(const Node *Source);
  /// The same once they have been run.
  const Value *opaqueResultOf(const Call &Made);
  Frame &makeFrame(const Frame *Enclosing = nullptr);
  /// While the result lives, values that get a name are noted as coming from that declaration.
  llvm::SaveAndRestore<unsigned> visit(const ir::Declaration *Source);
  /// Device code is not linked.
  bool isOnHost() const { return !InKernel && !(Entry && Entry->IsKernel); }
  bool isOverBudget() const { return Steps > StepLimit; }

  const Value *load(const Value *From) override;
  void store(const Value *Target, const Value *New, ir::Mark Where) override;
  std::optional<NumberType> numberTypeOf(const ir::Type *Type) override;
  const Value *literal(int64_t Bits, const ir::Type *Type) override;
  const Value *untracked(const Node *Source, llvm::StringRef Reason) override;
  bool isRecording() override;
  const Value *applyBinary(ir::Operator Operator, const Value *Left, const Value *Right,
                           const Node *Site) override {
    return apply(Operator, Left, Right, Site, &ir::NoType);
  }
  const Value *coerce(const Value *From, const ir::Type *Type) override {
    return Build.coerce(From, Type);
  }
  const Value *constructFrom(const ir::Type *Type, const Call &Made) override {
    return Build.constructFrom(Type, Made);
  }
  const Lineage *readsOf(const Call &Made) override { return Functions.readsOf(Made); }
  const Value *callValue(const Call &Made, const Value *Callee) override {
    return Functions.callValue(Made, Callee);
  }
  const Value *branch(const Term *Condition, Action Then, Action Else) override {
    return Paths.branch(Condition, Then, Else);
  }
  void require(const Term *Condition) override { Paths.require(Condition); }
  void countEffect() override { ++Effects; }
  bool isInKernel() const override { return InKernel; }
  Recorder &recorder() override { return Record; }
  Refusals &refusals() override { return Errors; }

  class Reading;
  class Aside;

  const Program &Code;
  /// Values in it live as long as the interpreter.
  Trace Found;
  const ir::Function *Entry = nullptr;
  Frame *Current = nullptr;
  const Lineage *Read = nullptr;
  /// The paths on which no test has been passed.
  const Guard *const Unconditional = Store.Now.Reached;
  int64_t Steps = 0, StepLimit = budget::EntrySteps;
  /// Once the job has read this many other files, the run asks for no further one.
  std::optional<size_t> MostFiles;
  /// While a loop's effects are being worked out, nothing is recorded; `Withheld` counts what was
  /// not.
  bool IsMuted = false;
  unsigned Withheld = 0;
  /// An `Aside` lives.
  bool IsAside = false;
  /// Launches and calls out of sight so far, which tell a loop that works from one that computes.
  size_t Effects = 0;

  Branches Paths{*this};
  Statements Flow{*this};
  Loops Repeat{*this};
  Exceptions Handlers{*this};
  Variables Names{*this};
  GlobalVariables Globals{*this};
  Objects Build{*this};
  Outsiders Outside{*this};
  Templates Generic{*this};
  Calls Functions{*this};
  Helpers Helping{*this};
  Skim Skimming{*this};
  Closures Lambdas{*this};
  UnseenCode Unseen{*this};
  Guesses Guess{*this};
  SharedPlaces Shared{*this};
  Recorder Record{*this};
  Refusals Errors{*this};
  Dispatches Choices{*this};
  const std::unique_ptr<Libraries> Models;

private:
  // Expressions.cpp
  const Value *dispatch(const Node *Source);
  /// Gives a number the lineage of what was read for it.
  const Value *traced(const Value *Result);
  const Value *evaluateInteger(const Node *Literal);
  const Value *evaluateConversion(const Node *Conversion);
  const Value *reinterpret(const Node *Conversion, const Value *Operand);
  const Value *evaluateMember(const Node *Member);
  const Value *evaluateMemberNamed(const Node *Member);
  const Value *evaluateIndex(const Node *Element);
  const Value *evaluateLaunch(const Node *Chevrons);

  // Operators.cpp
  const Value *evaluateUnary(const Node *Site);
  const Value *evaluateBinary(const Node *Site);
  const Value *evaluateAssignment(const Node *Site);
  const Value *evaluateChoice(const Node *Choice);
  const Value *apply(ir::Operator Operator, const Value *Left, const Value *Right, const Node *Site,
                     const ir::Type *LeftType);
  const Value *applyToPointer(ir::Operator Operator, const Value *Left, const Value *Right,
                              const Node *Site, const ir::Type *LeftType);
  const Value *dereference(const Value *Pointer, const Value *Offset, const Node *Site);

  llvm::SpecificBumpPtrAllocator<Frame> Frames;
  unsigned Nesting = 0;
  bool InKernel = false;
  /// By `ir::MacroUse::Literal`, the step that all uses of a macro's literal share.
  llvm::DenseMap<uint64_t, const Lineage *> MacroSteps;
};

/// While it lives, `Read` holds only what is read from now on.
class Interpreter::Reading {
public:
  explicit Reading(Interpreter &Run) : Run(Run), Outer(std::exchange(Run.Read, nullptr)) {}
  Reading(const Reading &) = delete;
  ~Reading() { Run.Read = Run.Terms.join(Outer, Run.Read); }

private:
  Interpreter &Run;
  const Lineage *Outer;
};

/// While it lives, code runs on a state of its own, as if before the program, and records nothing.
class Interpreter::Aside {
public:
  Aside(Interpreter &Run, const Frame *Scope)
      : Apart(Run.Store.Now, State{Run.Unconditional}), InScope(Run.Current, &Run.makeFrame(Scope)),
        Muted(Run.IsMuted, true), Marked(Run.IsAside, true), SameAborts(Run.Paths.Aborts),
        Uncaught(Run.Handlers.Open, {}) {}

private:
  llvm::SaveAndRestore<State> Apart;
  llvm::SaveAndRestore<Frame *> InScope;
  llvm::SaveAndRestore<bool> Muted, Marked;
  llvm::SaveAndRestore<size_t> SameAborts;
  llvm::SaveAndRestore<decltype(Exceptions::Open)> Uncaught;
};

} // namespace launchlint
