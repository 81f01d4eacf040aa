#include "Analysis/Budgets.h"
#include "Analysis/Evaluator.h"
#include "Analysis/Refusals.h"
#include "llvm/Support/SaveAndRestore.h"

// The tests of host code, and what the judge is told about each.

using namespace clang;

namespace launchlint {

const Term *Evaluator::condition(const Expr *Test, const VarDecl *Declared) {
  Reading ByTest(*this);
  if (Declared)
    declare(Declared);
  const Term *Holds = Test ? Make.truth(valueOf(Test)) : Terms.truth(true);
  LastTest = Terms.join(Read, Current->Steering);
  if (Holds->Depth > budget::ConditionDepth)
    Holds = freshCondition(Symbol::Untracked, "a long computation",
                           Terms.keep(Lineage{.Left = LastTest, .Value = Holds}));
  else if (InKernel && Test)
    noteIndexTests(Holds, Test);
  noteTest(Holds, Test, LastTest);
  return Holds;
}

void Evaluator::noteTest(const Term *Holds, const Stmt *Where, const Lineage *Reads) {
  constexpr size_t MostPlaces = 4;
  if (InKernel || Holds->isConstant())
    return;
  for (auto [Atom, Outcome] : atomsOf(Holds)) {
    TestFacts &Known = Code.Host.Tests[Atom];
    Known.Reads = Terms.join(Known.Reads, Reads);
    if (Where && Known.Places.size() < MostPlaces && Placed.insert({Atom, Where}).second)
      Known.Places.push_back(Code.Places.locate(Where->getSourceRange()));
  }
}

void Evaluator::letOn(const Term *Holds) {
  if (!InKernel && Holds->dependsOnOpaque())
    for (auto [Atom, Outcome] : atomsOf(Holds))
      Code.Host.Tests[Atom].LetsOn[Outcome] = true;
}

/// How often paths have left for somewhere else than the program's end.
size_t Evaluator::jumps() const {
  bool IsMain = Current->Definition && Current->Definition->isMain();
  size_t Count = (IsMain ? 0 : Current->Returns.size()) + Current->Waiting.size() +
                 (Current->Breaks ? Current->Breaks->size() : 0) +
                 (Current->Continues ? Current->Continues->size() : 0);
  for (const Catcher *Each : Catchers)
    Count += Each->Thrown.size();
  return Count;
}

const Value *Evaluator::decide(const Term *Holds, std::array<const Stmt *, 2> Arms,
                               llvm::function_ref<const Value *(const Stmt *)> RunArm) {
  if (!Store.Now.isLive())
    return Make.zero();
  if (Holds->isConstant()) {
    llvm::SaveAndRestore Steered(Current->Steering, LastTest);
    return RunArm(Arms[Holds->is(1)]);
  }
  const Guard *Before = Store.Now.Reached;
  size_t AbortsBefore = Aborts;
  std::array<ArmEnd, 2> Ends{};
  bool IsPlain = true;
  auto Run = [&](bool Outcome) {
    size_t JumpsBefore = jumps(), Returns = Current->Returns.size();
    const Guard *Entered = Store.Now.Reached;
    const Value *Result = RunArm(Arms[Outcome]);
    bool Ended = !Store.Now.isLive() || Store.Now.Reached == MayHaveStopped;
    bool IsClean = StoppedCleanly || Current->Returns.size() > Returns;
    Ends[Outcome] = !Ended                   ? ArmEnd::GoesOn
                    : jumps() != JumpsBefore ? ArmEnd::Leaves
                    : IsClean                ? ArmEnd::Finishes
                                             : ArmEnd::Fails;
    IsPlain &= Ended || Store.Now.Reached == Entered;
    return Result;
  };
  const Value *Result = branch(Holds, [&] { return Run(true); }, [&] { return Run(false); });
  Errors->noteTest(Holds, Arms, Ends);

  bool Passing = Ends[true] < ArmEnd::Finishes;
  if (Passing == (Ends[false] < ArmEnd::Finishes))
    return Result;
  letOn(Passing ? Holds : Terms.negate(Holds));
  // Stopping when a runtime call fails does not make the call right.
  if (IsPlain && Ends[Passing] == ArmEnd::GoesOn && Store.Now.isLive() && testsOnlyStatus(Holds)) {
    Store.Now.Reached = Before;
    Aborts = AbortsBefore;
  }
  return Result;
}

} // namespace launchlint
