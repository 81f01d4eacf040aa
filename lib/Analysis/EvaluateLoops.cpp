#include "Analysis/Budgets.h"
#include "Analysis/Evaluator.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace launchlint {
namespace {

constexpr llvm::StringLiteral LoopReason = "changes in a loop that is not followed to its end";

/// Even a loop in one that has used up its steps gets this many, so that small helpers stay exact.
constexpr int64_t MinLoopSteps = 600;

bool holdsConstant(const Value *Of) {
  if (const auto *Known = dyn_cast<NumberValue>(Of))
    return Known->Is->isConstant();
  const auto *Whole = dyn_cast<RecordValue>(Of);
  return Whole && !Whole->Parts.empty() && holdsConstant(Whole->Parts.front().second);
}

} // namespace

void Evaluator::executeLoop(const Stmt *Statement) {
  unsigned FirstId = Store.nextId();
  const Expr *Test = nullptr, *Increment = nullptr;
  const VarDecl *Declared = nullptr;
  const Stmt *Body = nullptr;
  if (const auto *For = dyn_cast<ForStmt>(Statement)) {
    execute(For->getInit());
    std::tie(Test, Increment, Declared, Body) =
        std::tuple(For->getCond(), For->getInc(), For->getConditionVariable(), For->getBody());
  } else if (const auto *While = dyn_cast<WhileStmt>(Statement)) {
    std::tie(Test, Declared, Body) =
        std::tuple(While->getCond(), While->getConditionVariable(), While->getBody());
  } else {
    std::tie(Test, Body) =
        std::tuple(cast<DoStmt>(Statement)->getCond(), cast<DoStmt>(Statement)->getBody());
  }
  run({Statement, FirstId, [&] { return condition(Test, Declared); }, [&] { execute(Body); },
       [&] { execute(Increment); }, isa<DoStmt>(Statement)});
}

void Evaluator::executeRangeFor(const CXXForRangeStmt *For) {
  unsigned FirstId = Store.nextId();
  execute(For->getInit());
  const Expr *Written = For->getRangeInit();
  const Value *Range = evaluate(Written);
  const auto *Elements = dyn_cast<RecordValue>(load(Range));
  bool IsListed = Elements && Elements->Length >= 0;
  const VarDecl *Element = For->getLoopVariable();
  if (!IsListed && Element->getType()->isReferenceType() &&
      !Element->getType()->getPointeeType().isConstQualified())
    Store.forget(Range, Symbol::GivenUp, LoopReason);

  const Value *Counter = Store.allocate(Make.integer(0, LongType), {.IsScoped = true});
  auto Position = [&] { return Make.term(Store.load(Counter), LongType); };
  auto Test = [&] {
    return IsListed ? Terms.negate(Terms.above(Position(), Elements->Length - 1))
                    : freshCondition(Symbol::Untracked, "the end of a range");
  };
  auto Body = [&] {
    bind(Element,
         IsListed
             ? Store.member(Range, {"", Position()})
             : Make.unknown(Symbol::Untracked, nameOf(Element), "is an element of a container"),
         Element->getLocation());
    execute(For->getBody());
  };
  auto Step = [&] {
    Store.store(Counter,
                Make.number(Terms.binary(Op::Add, Position(), Terms.constant(1, LongType))));
  };
  run({For, FirstId, Test, Body, Step});
}

void Evaluator::run(const Loop &Shape) {
  if (!Store.Now.isLive())
    return;
  const Guard *Before = Store.Now.Reached;
  size_t DeparturesBefore = departures();
  std::vector<State> Exits;
  {
    llvm::SaveAndRestore Breaks(Current->Breaks, &Exits);
    llvm::SaveAndRestore Open(Current->OpenLoops, Current->OpenLoops + 1);
    // `do { ... } while (0)` is no loop, and must not use up the steps of those in it.
    if (Shape.TestsLast)
      iterate(Shape, /*SkipsTest=*/true);
    llvm::SaveAndRestore Limit(LoopLimit,
                               std::optional(LoopLimit.value_or(Steps + budget::LoopSteps)));
    unroll(Shape);
    Loop Rest = Shape;
    Rest.HasRun = true;
    if (Store.Now.isLive())
      summarise(Rest);
  }
  for (State &Exit : llvm::reverse(Exits))
    Store.join(std::move(Exit), /*EndsLoop=*/true);
  // Every path that entered has come out again, so the loop's tests say nothing about the inputs.
  if (Store.Now.isLive() && departures() == DeparturesBefore)
    Store.Now.Reached = Before;
  Store.release(Shape.FirstId);
}

bool Evaluator::iterate(const Loop &Shape, bool SkipsTest) {
  const Term *Runs = SkipsTest ? Terms.truth(true) : Shape.Test();
  const Guard *Before = Store.Now.Reached;
  State Done = Store.fork(Runs);
  // Every loop ends, and one that has run may run again.
  Store.trustTestsSince(Before, Done);
  if (Shape.HasRun)
    Store.trustTestsSince(Before, Store.Now);
  if (Done.isLive())
    Current->Breaks->push_back(std::move(Done));
  if (!Store.Now.isLive())
    return false;
  std::vector<State> Continues;
  llvm::SaveAndRestore InBody(Current->Continues, &Continues);
  Shape.Body();
  for (State &Skipped : llvm::reverse(Continues))
    Store.join(std::move(Skipped));
  if (Store.Now.isLive())
    Shape.Step();
  return !Runs->isConstant();
}

/// Follows iterations one by one, for as long as they give new constants or new launches.
void Evaluator::unroll(const Loop &Shape) {
  auto Recordings = [&] { return Found.Launches.size() + Found.Accesses.size(); };
  size_t RecordedAtStart = Recordings();
  int64_t Limit = std::max(LoopLimit.value_or(0), Steps + MinLoopSteps);
  for (unsigned Forks = 0, Idle = 0; Store.Now.isLive();) {
    const Guard *Before = Store.Now.Reached;
    size_t FirstWrite = Store.writes().size(), RecordedBefore = Recordings();
    size_t Exits = Current->Returns.size() + Current->Breaks->size();
    int64_t StepsBefore = Steps;
    size_t EffectsBefore = Effects;
    bool TestForked = iterate(Shape);

    bool Records = Recordings() != RecordedBefore;
    bool Computes =
        Current->Returns.size() + Current->Breaks->size() > Exits + TestForked ||
        llvm::any_of(Store.writes().drop_front(FirstWrite), [&](const Object *Each) {
          return Each->Id < Shape.FirstId && !Each->IsGlobal && holdsConstant(Store.Now.read(Each));
        });
    bool IsClosed = !InKernel && Effects == EffectsBefore && Store.Now.Reached == Before &&
                    llvm::all_of(Store.writes().drop_front(FirstWrite), [&](const Object *Each) {
                      return Store.hasEnded(Each) || holdsConstant(Store.Now.read(Each));
                    });
    Idle = Records || Computes || IsClosed ? 0 : Idle + 1;
    Forks += Store.Now.Reached != Before;
    bool IsSearch =
        Computes && !Records && !InKernel && Steps - StepsBefore <= budget::ForkingIterationSteps;
    if (isOverBudget() || (Steps > Limit && !Records) || Idle > budget::IdleIterations ||
        Forks > budget::ForkingIterations || (TestForked && !IsSearch) ||
        Recordings() - RecordedAtStart > budget::LaunchesPerLoop)
      return;
  }
}

/// Stands for all remaining iterations at once: makes unknown what the loop changes, until one more
/// iteration changes nothing else.
void Evaluator::summarise(const Loop &Shape) {
  for (const ValueDecl *Counter : LoopCounters.lookup(Shape.Whole))
    if (const Value *Lvalue = Current->Variables.lookup(Counter))
      Store.store(Lvalue, widen(Store.load(Lvalue), Make.zero(), nameOf(Counter)));

  State Head = Store.Now;
  size_t Breaks = Current->Breaks->size(), Returns = Current->Returns.size();
  auto Waiting = Current->Waiting;
  auto Restart = [&] {
    Store.Now = Head;
    Current->Breaks->resize(Breaks);
    Current->Returns.resize(Returns);
    Current->Waiting = Waiting;
  };
  unsigned HeadId = Store.nextId(), WithheldBefore = Withheld;
  for (unsigned Round = 0;; ++Round) {
    size_t FirstWrite = Store.writes().size();
    {
      llvm::SaveAndRestore Muted(IsMuted, true);
      iterate(Shape);
    }
    // The first round can come across globals that no code had touched before.
    if (Round == 0)
      HeadId = Store.nextId();
    if (!Store.Now.isLive() || !widen(Head, FirstWrite, HeadId, Shape.Whole))
      break;
    Restart();
    if (Round == budget::WideningRounds) {
      forgetVariables(LoopReason, Symbol::GivenUp);
      iterate(Shape);
      Store.leave();
      return;
    }
  }
  if (Withheld != WithheldBefore && !IsMuted) {
    Restart();
    iterate(Shape);
  }
  Store.leave();
}

bool Evaluator::widen(State &Head, size_t FirstWrite, unsigned FirstId, const Stmt *Whole) {
  llvm::SmallSetVector<Object *, 8> Written(llvm::from_range,
                                            Store.writes().drop_front(FirstWrite));
  bool Changed = false;
  for (Object *Each : Written) {
    if (Each->Id >= FirstId || Store.hasEnded(Each))
      continue;
    const Value *Before = Head.read(Each), *Wider = widen(Before, Store.Now.read(Each), Each->Name);
    if (Wider == Before)
      continue;
    Head.write(Each, Wider);
    Changed = true;
    // Remembering these saves a round the next time, which nested loops would multiply.
    if (Each->Variable && isa<NumberValue>(Before) &&
        cast<UnknownValue>(Wider)->Origin == Symbol::GivenUp &&
        !llvm::is_contained(LoopCounters[Whole], Each->Variable))
      LoopCounters[Whole].push_back(Each->Variable);
  }
  return Changed;
}

const Value *Evaluator::widen(const Value *Before, const Value *After, StringRef Name) {
  if (Values::same(Before, After))
    return Before;
  const auto *Old = dyn_cast<RecordValue>(Before), *New = dyn_cast<RecordValue>(After);
  if (Old && New && Old->Rest == New->Rest && Old->Length == New->Length &&
      llvm::none_of(New->Parts, [](const auto &Part) { return Part.first.Index; })) {
    for (const auto &[Which, Held] : New->Parts) {
      const Value *Part = Make.part(Before, Which), *Wider = widen(Part, Held, Which.Field);
      if (Wider != Part)
        Before = Make.with(Before, Which, Wider);
    }
    return Before;
  }
  Store.escape(After);
  if (Widened.contains(Before))
    return Before;
  Store.escape(Before);
  // What is read from outside, as a flag among the program's arguments is, may come out either way.
  const auto *Number = dyn_cast<NumberValue>(After);
  const auto *Unknown = dyn_cast<UnknownValue>(After);
  bool IsFromOutside =
      Number ? Number->Is->dependsOn(Symbol::External) || Number->Is->dependsOn(Symbol::Untracked)
             : isa<ChoiceValue>(After) || (Unknown && Unknown->Origin != Symbol::GivenUp);
  const Value *Any =
      Make.unknown(IsFromOutside ? Symbol::Untracked : Symbol::GivenUp, Name, LoopReason);
  Widened.insert(Any);
  return Any;
}

} // namespace launchlint
