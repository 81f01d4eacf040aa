#include "Interpret/Interpreter.h"

namespace launchlint {

const Term *Branches::freshCondition(Symbol::Kind Origin, StringRef Name, const Lineage *Reads) {
  return Terms.symbol(
      {.Origin = Origin, .Name = Name.str(), .Reason = "is not known", .From = Reads}, BoolType);
}

const Value *Branches::branch(const Term *Condition, Action Then, Action Else) {
  State Others = Store.fork(Condition);
  const Value *First = Store.Now.isLive() ? Then() : Make.zero();
  State Taken = std::exchange(Store.Now, std::move(Others));
  const Value *Second = Store.Now.isLive() ? Else() : Make.zero();
  return Make.merge(Store.join(std::move(Taken)), First, Second);
}

const Value *Branches::forEachAlternative(const Value *Of,
                                          llvm::function_ref<const Value *(const Value *)> Apply) {
  const auto *Choice = dyn_cast<ChoiceValue>(Of);
  if (!Choice)
    return Apply(Of);
  return branch(
      Choice->Condition, [&] { return forEachAlternative(Choice->Then, Apply); },
      [&] { return forEachAlternative(Choice->Else, Apply); });
}

void Branches::require(const Term *Condition) {
  Aborts += !Condition->is(1);
  StoppedCleanly = false;
  Store.assume(Condition);
}

void Branches::stop(bool IsClean) {
  require(Terms.truth(false));
  StoppedCleanly = IsClean;
}

void Branches::mayStop(Symbol::Kind Origin, StringRef Name, const Node *Where,
                       const Lineage *Reads) {
  const Term *GoesOn = freshCondition(Origin, Name, Reads);
  // In `if (n > 1024) fail();` the test that counts is a caller's.
  const Lineage *Steering = nullptr;
  for (const Frame *Open = Current; Open; Open = Open->Caller)
    Steering = Terms.join(Steering, Open->Steering);
  noteTest(GoesOn, Where, Steering);
  require(GoesOn);
  MayHaveStopped = Store.Now.Reached;
}

const Term *Branches::condition(const Node *Test, const Node *Declared) {
  Interpreter::Reading ByTest(Run);
  if (Declared)
    Run.Names.declare(Declared);
  const Term *Holds = Test ? Make.truth(Run.valueOf(Test)) : Terms.truth(true);
  Run.Flow.endExpression();
  LastTest = Terms.join(Read, Current->Steering);
  if (Holds->Depth > budget::ConditionDepth)
    Holds = freshCondition(Symbol::Untracked, "a long computation",
                           Terms.keep(Lineage{.Left = LastTest, .Value = Holds}));
  else if (Run.isInKernel() && Test)
    Run.Shared.noteIndexTests(Holds, Test);
  noteTest(Holds, Test, LastTest);
  return Holds;
}

void Branches::noteTest(const Term *Holds, const Node *Where, const Lineage *Reads) {
  constexpr size_t MostPlaces = 4;
  if (Run.isInKernel() || Holds->isConstant())
    return;
  for (auto [Atom, Outcome] : atomsOf(Holds)) {
    TestFacts &Known = Run.Code.Host.Tests[Atom];
    Known.Reads = Terms.join(Known.Reads, Reads);
    if (Where && Known.Places.size() < MostPlaces && Placed.insert({Atom, Where}).second)
      Known.Places.push_back(Where->written()->whole());
  }
}

void Branches::letOn(const Term *Holds) {
  if (!Run.isInKernel() && Holds->dependsOnOpaque())
    for (auto [Atom, Outcome] : atomsOf(Holds))
      Run.Code.Host.Tests[Atom].LetsOn[Outcome] = true;
}

/// How often paths have left for somewhere else than the program's end.
size_t Branches::jumps() const {
  bool IsMain = Current->Definition && Current->Definition->IsMain;
  size_t Count = (IsMain ? 0 : Current->Returns.size()) + Current->Waiting.size() +
                 (Current->Breaks ? Current->Breaks->size() : 0) +
                 (Current->Continues ? Current->Continues->size() : 0);
  for (const Exceptions::Catcher *Each : Run.Handlers.Open)
    Count += Each->Thrown.size();
  return Count;
}

const Value *Branches::decide(const Term *Holds, std::array<const Node *, 2> Arms,
                              llvm::function_ref<const Value *(const Node *)> RunArm) {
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
  auto Take = [&](bool Outcome) {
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
  const Value *Result = branch(Holds, [&] { return Take(true); }, [&] { return Take(false); });
  Run.Errors.noteTest(Holds, Arms, Ends);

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
