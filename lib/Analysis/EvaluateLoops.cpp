#include "Analysis/Budgets.h"
#include "Analysis/Evaluator.h"
#include "Analysis/Refusals.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/SmallVectorExtras.h"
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

/// One run of a loop of any kind.
class Evaluator::Loop : Extension {
public:
  using Action = llvm::function_ref<void()>;

  /// Objects from `FirstId` on belong to the loop.
  Loop(Evaluator &Run, const Stmt *Whole, unsigned FirstId, llvm::function_ref<const Term *()> Test,
       Action Body, Action Step)
      : Extension(Run), Whole(Whole), FirstId(FirstId), Test(Test), Body(Body), Step(Step) {}

  void run();

private:
  /// The first of a `do` loop, any other one, or all that remain at once.
  enum class Iteration : uint8_t { Untested, Single, Remaining };

  /// Returns whether inputs decided that the iteration ran.
  bool iterate(Iteration Kind);
  void unroll();
  void summarise();
  bool widen(State &Head, size_t FirstWrite, unsigned HeadId);
  const Value *widen(const Value *Before, const Value *After, StringRef Name);

  const Stmt *Whole;
  unsigned FirstId;
  llvm::function_ref<const Term *()> Test;
  Action Body, Step;
};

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
  Loop(
      *this, Statement, FirstId, [&] { return condition(Test, Declared); }, [&] { execute(Body); },
      [&] { execute(Increment); })
      .run();
}

void Evaluator::executeRangeFor(const CXXForRangeStmt *For) {
  unsigned FirstId = Store.nextId();
  execute(For->getInit());
  const Expr *Written = For->getRangeInit();
  const Value *Range = evaluate(Written);
  const auto *Elements = dyn_cast<RecordValue>(load(Range));
  bool IsListed = Elements && Elements->Length >= 0;
  const VarDecl *Element = For->getLoopVariable();
  const Lineage *OfRange = IsListed ? nullptr : Make.lineageOf(Range);
  const Term *Length = Make.term(IsListed || isa<UnknownValue>(load(Range))
                                     ? Make.part(load(Range), SizeKey)
                                     : Make.unknown(Symbol::Untracked, describe(Written),
                                                    "has a length that is not known", OfRange),
                                 SizeType);
  if (!IsListed && Element->getType()->isReferenceType() &&
      !Element->getType()->getPointeeType().isConstQualified())
    Store.forget(Range, Symbol::Untracked, LoopReason);

  const Value *Counter = Store.allocate(Make.integer(0, LongType), {.IsScoped = true});
  auto Position = [&] { return Make.term(Store.load(Counter), LongType); };
  auto Test = [&] {
    const Term *HasMore = Terms.binary(Op::Less, Terms.convert(Position(), SizeType), Length);
    noteTest(HasMore, Written, Current->Steering);
    return HasMore;
  };
  auto Body = [&] {
    bind(Element,
         IsListed ? Store.member(Range, {"", Position()})
                  : Make.unknown(Symbol::Untracked, nameOf(Element), "is an element of a container",
                                 OfRange),
         Element->getLocation());
    execute(For->getBody());
  };
  auto Step = [&] {
    Store.store(Counter,
                Make.number(Terms.binary(Op::Add, Position(), Terms.constant(1, LongType))));
  };
  Loop(*this, For, FirstId, Test, Body, Step).run();
}

void Evaluator::Loop::run() {
  if (!Store.Now.isLive())
    return;
  const Guard *Before = Store.Now.Reached;
  size_t DeparturesBefore = Run.departures(), Unrolled = 0, Returns = 0;
  std::vector<State> Exits;
  {
    llvm::SaveAndRestore Breaks(Run.Current->Breaks, &Exits);
    llvm::SaveAndRestore Open(Run.Current->OpenLoops, Run.Current->OpenLoops + 1);
    // `do { ... } while (0)` is no loop, and must not use up the steps of those in it.
    if (isa<DoStmt>(Whole))
      iterate(Iteration::Untested);
    llvm::SaveAndRestore Limit(
        Run.LoopLimit, std::optional(Run.LoopLimit.value_or(Run.Steps + budget::LoopSteps)));
    unroll();
    Unrolled = Run.departures();
    Returns = Run.Current->Returns.size();
    if (Store.Now.isLive())
      summarise();
  }
  for (State &Exit : llvm::reverse(Exits))
    Store.join(std::move(Exit), /*EndsLoop=*/true);
  // Every path that entered has come out again, so the loop's tests say nothing about the inputs.
  if (Store.Now.isLive() && Run.departures() == DeparturesBefore)
    Store.Now.Reached = Before;
  // The paths that come out have passed the tests of iterations that were not run one by one.
  if (Store.Now.isLive() && Run.departures() != Unrolled) {
    const Term *Passed = Run.freshCondition(Symbol::Untracked, "a test in a loop", Run.Read);
    Run.noteTest(Passed, Whole, nullptr);
    if (Run.Current->Returns.size() == Returns || Run.Current->Definition->isMain())
      Run.letOn(Passed);
    Store.assume(Passed);
  }
  Store.release(FirstId);
}

bool Evaluator::Loop::iterate(Iteration Kind) {
  const Term *Runs = Kind == Iteration::Untested ? Terms.truth(true) : Test();
  Run.Errors->noteLoopTest(Runs, Whole);
  State Done = Store.fork(Runs);
  // Every loop ends, and one that has run may run again.
  if (Kind == Iteration::Remaining) {
    Run.letOn(Runs);
    Run.letOn(Terms.negate(Runs));
  }
  if (Done.isLive())
    Run.Current->Breaks->push_back(std::move(Done));
  if (!Store.Now.isLive())
    return false;
  std::vector<State> Continues;
  llvm::SaveAndRestore InBody(Run.Current->Continues, &Continues);
  Body();
  for (State &Skipped : llvm::reverse(Continues))
    Store.join(std::move(Skipped));
  if (Store.Now.isLive())
    Step();
  return !Runs->isConstant();
}

/// Follows iterations one by one, for as long as they give new constants or new launches.
void Evaluator::Loop::unroll() {
  auto Recordings = [&] { return Run.Found.Launches.size() + Run.Found.Accesses.size(); };
  size_t RecordedAtStart = Recordings();
  int64_t Limit = std::max(Run.LoopLimit.value_or(0), Run.Steps + MinLoopSteps);
  for (unsigned Forks = 0, Idle = 0; Store.Now.isLive();) {
    const Guard *Before = Store.Now.Reached;
    size_t FirstWrite = Store.writes().size(), RecordedBefore = Recordings();
    size_t Exits = Run.Current->Returns.size() + Run.Current->Breaks->size();
    int64_t StepsBefore = Run.Steps;
    size_t EffectsBefore = Run.Effects;
    bool TestForked = iterate(Iteration::Single);

    bool Records = Recordings() != RecordedBefore;
    bool Computes =
        Run.Current->Returns.size() + Run.Current->Breaks->size() > Exits + TestForked ||
        llvm::any_of(Store.writes().drop_front(FirstWrite), [&](const Object *Each) {
          return Each->Id < FirstId && !Each->IsGlobal && holdsConstant(Store.Now.read(Each));
        });
    bool IsClosed = !Run.InKernel && Run.Effects == EffectsBefore && Store.Now.Reached == Before &&
                    llvm::all_of(Store.writes().drop_front(FirstWrite), [&](const Object *Each) {
                      return Store.hasEnded(Each) || holdsConstant(Store.Now.read(Each));
                    });
    Idle = Records || Computes || IsClosed ? 0 : Idle + 1;
    Forks += Store.Now.Reached != Before;
    bool IsSearch = Computes && !Records && !Run.InKernel &&
                    Run.Steps - StepsBefore <= budget::ForkingIterationSteps;
    if (Run.isOverBudget() || (Run.Steps > Limit && !Records) || Idle > budget::IdleIterations ||
        Forks > budget::ForkingIterations || (TestForked && !IsSearch) ||
        Recordings() - RecordedAtStart > budget::LaunchesPerLoop)
      return;
  }
}

/// Stands for all remaining iterations at once: makes unknown what the loop changes, until one more
/// iteration changes nothing else.
void Evaluator::Loop::summarise() {
  for (const ValueDecl *Counter : Run.LoopCounters.lookup(Whole))
    if (const Value *Lvalue = Run.Current->Variables.lookup(Counter))
      Store.store(Lvalue, widen(Store.load(Lvalue), Make.zero(), nameOf(Counter)));

  State Head = Store.Now;
  size_t Breaks = Run.Current->Breaks->size(), Returns = Run.Current->Returns.size();
  auto Waiting = Run.Current->Waiting;
  auto Throws =
      llvm::map_to_vector(Run.Catchers, [](Catcher *Each) { return Each->Thrown.size(); });
  auto Restart = [&] {
    for (auto [Open, Count] : llvm::zip(Run.Catchers, Throws))
      Open->Thrown.resize(Count);
    Store.Now = Head;
    Run.Current->Breaks->resize(Breaks);
    Run.Current->Returns.resize(Returns);
    Run.Current->Waiting = Waiting;
  };
  unsigned HeadId = Store.nextId(), WithheldBefore = Run.Withheld;
  for (unsigned Round = 0;; ++Round) {
    size_t FirstWrite = Store.writes().size();
    {
      llvm::SaveAndRestore Muted(Run.IsMuted, true);
      iterate(Iteration::Remaining);
    }
    // The first round can come across globals that no code had touched before.
    if (Round == 0)
      HeadId = Store.nextId();
    if (!Store.Now.isLive() || !widen(Head, FirstWrite, HeadId))
      break;
    Restart();
    if (Round == budget::WideningRounds) {
      Run.forgetVariables(LoopReason);
      iterate(Iteration::Remaining);
      Store.leave();
      return;
    }
  }
  if (Run.Withheld != WithheldBefore && !Run.IsMuted) {
    Restart();
    iterate(Iteration::Remaining);
  }
  Store.leave();
}

bool Evaluator::Loop::widen(State &Head, size_t FirstWrite, unsigned HeadId) {
  llvm::SmallSetVector<Object *, 8> Written(llvm::from_range,
                                            Store.writes().drop_front(FirstWrite));
  bool Changed = false;
  for (Object *Each : Written) {
    if (Each->Id >= HeadId || Store.hasEnded(Each))
      continue;
    const Value *Before = Head.read(Each), *Wider = widen(Before, Store.Now.read(Each), Each->Name);
    if (Wider == Before)
      continue;
    Head.write(Each, Wider);
    Changed = true;
    // Remembering these saves a round the next time, which nested loops would multiply.
    const auto *After = dyn_cast<NumberValue>(Store.Now.read(Each));
    if (Each->Variable && isa<NumberValue>(Before) && After &&
        !After->Is->dependsOn(Symbol::External) && !After->Is->dependsOn(Symbol::Unseen) &&
        !llvm::is_contained(Run.LoopCounters[Whole], Each->Variable))
      Run.LoopCounters[Whole].push_back(Each->Variable);
  }
  return Changed;
}

const Value *Evaluator::Loop::widen(const Value *Before, const Value *After, StringRef Name) {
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
  if (Run.Widened.contains(Before))
    return Before;
  Store.escape(Before);
  const Lineage *Reads = Terms.keep(Lineage{Make.lineageOf(Before), Make.lineageOf(After)});
  const Value *Any = Make.unknown(Symbol::Untracked, Name, LoopReason, Terms.join(Reads, Run.Read));
  Run.Widened.insert(Any);
  return Any;
}

} // namespace launchlint
