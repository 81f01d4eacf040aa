#include "Interpret/Interpreter.h"
#include "Interpret/LoopLength.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace launchlint {
namespace {

constexpr llvm::StringLiteral LoopReason = "changes in a loop that is not followed to its end";

/// Even a loop in one that has used up its steps gets this many, so that small helpers stay exact.
constexpr int64_t MinLoopSteps = 600;
constexpr int MostOptionCases = 256;

bool holdsConstant(const Value *Of) {
  if (const auto *Known = dyn_cast<NumberValue>(Of))
    return Known->Is->isConstant();
  const auto *Whole = dyn_cast<RecordValue>(Of);
  return Whole && !Whole->Parts.empty() && holdsConstant(Whole->Parts.front().second);
}

/// Such a loop's sizes come from which options are given, not from how many.
bool walksOptions(const Term *Test) {
  return llvm::any_of(symbolsIn(Test), [](const Term *Each) {
    const Symbol &Meaning = *Each->Unknown;
    return Meaning.isInput() &&
           (Meaning.Name == "argc" || (Meaning.Origin == Symbol::External && Meaning.Named));
  });
}

const Term *newestByteIn(const Term *Test) {
  std::vector<const Term *> Symbols = symbolsIn(Test);
  llvm::erase_if(Symbols, [](const Term *Each) { return Each->Type.Bits != 8; });
  return Symbols.empty() ? nullptr : Symbols.back();
}

/// Turns `(takesValue ? 3 : 2) < argc` into a choice among tests against constants.
const Term *byCases(TermPool &Terms, const Term *Test, int &Budget) {
  if ((Test->Operation != Op::Less && Test->Operation != Op::Add) || --Budget < 0)
    return Test;
  const Term *Left = byCases(Terms, Test->operand(0), Budget), *Right = Test->operand(1);
  if (Left->Operation != Op::Select)
    return Test;
  auto With = [&](unsigned Slot) {
    return byCases(Terms, Terms.binary(Test->Operation, Left->operand(Slot), Right), Budget);
  };
  const Term *Then = With(1);
  return Terms.select(Left->operand(0), Then, With(2));
}

} // namespace

/// One run of a loop of any kind.
class Loops::Loop : Part {
public:
  using Action = llvm::function_ref<void()>;

  /// Objects from `FirstId` on belong to the loop.
  Loop(Interpreter &Run, const Node *Whole, unsigned FirstId,
       llvm::function_ref<const Term *()> Test, Action Body, Action Step)
      : Part(Run), Whole(Whole), FirstId(FirstId), Test(Test), Body(Body), Step(Step) {}

  void run(bool OnlyFirst = false);

private:
  /// The first of a `do` loop, any other one, or all that remain at once.
  enum class Iteration : uint8_t { Untested, Single, Remaining };

  /// Returns whether inputs decided that the iteration ran.
  bool iterate(Iteration Kind);
  size_t departures() const { return Run.Paths.Aborts + Current->Returns.size(); }
  bool isOnOthersWayHere() const;
  bool isCounter(const Object *Written) const;
  bool gathers(size_t FirstWrite) const;
  void markEmptySums(State &Skipped);
  void unroll();
  void summarise();
  void summariseRoughly();
  bool widen(State &Head, size_t FirstWrite, unsigned HeadId);
  const Value *widen(const Value *Before, const Value *After, StringRef Name);

  const Node *Whole;
  unsigned FirstId;
  llvm::function_ref<const Term *()> Test;
  Action Body, Step;
  /// Absent until inputs first decide whether it goes on.
  std::optional<bool> WalksOptions;
  /// It tests another byte each time. Where it stops then says nothing of a size.
  bool ScansText = false;
  const Term *FirstByte = nullptr;
  /// It is followed for the sake of an input's items, and not for constants that it computes.
  bool GathersItems = false;
};

void Loops::execute(const Node *Statement) {
  unsigned FirstId = Store.nextId();
  Run.Flow.execute(Statement->operand(0));
  size_t Outer = Current->ToDestroy.size();
  Loop(
      Run, Statement, FirstId,
      [&] { return Run.Paths.condition(Statement->operand(2), Statement->operand(1)); },
      [&] { Run.Flow.execute(Statement->operand(4)); },
      [&] {
        Run.Flow.execute(Statement->operand(3));
        // A variable that the test declares is made anew each time.
        Run.Flow.accountForDestructors(Outer);
      })
      .run();
}

void Loops::executeEach(const Node *For) {
  unsigned FirstId = Store.nextId();
  Run.Flow.execute(For->operand(0));
  const Node *Written = For->operand(1);
  const Value *Range = Run.evaluate(Written), *Held = Run.load(Range);
  const auto *Elements = dyn_cast<RecordValue>(Held);
  std::optional<Traversal> Known;
  if (Elements && Elements->Length >= 0)
    Known = Traversal{.Length = Terms.constant(Elements->Length, SizeType)};
  else if (Written && !Run.isInKernel())
    Known = Run.Models->traverse(Range, Written->Type->Record);
  const auto *Element = For->refers<ir::Variable>();
  const Lineage *OfRange = Elements && Known ? nullptr : Make.lineageOf(Range);
  const Term *Length =
      Known ? Known->Length
            : Make.term(isa<UnknownValue>(Held)
                            ? Make.part(Held, SizeKey)
                            : Make.unknown(Symbol::Untracked, Make.describe(Written),
                                           "has a length that is not known", OfRange),
                        SizeType);
  if (!Known && Element->Type->isReference() && !Element->Type->Pointee->IsConst)
    Store.forget(Range, Symbol::Untracked, LoopReason);

  const Value *Counter = Store.allocate(Make.integer(0, LongType), {.IsScoped = true});
  auto Position = [&] { return Make.term(Store.load(Counter), LongType); };
  auto Test = [&] {
    const Term *HasMore = Terms.binary(Op::Less, Terms.convert(Position(), SizeType), Length);
    Run.Paths.noteTest(HasMore, Written, Current->Steering);
    return HasMore;
  };
  auto AnyItem = [&] {
    return Make.unknown(Symbol::Untracked, Element->Name, "is an element of a container", OfRange);
  };
  auto Item = [&]() -> const Value * {
    if (!Known)
      return AnyItem();
    Key Which{"", Position()};
    if (Known->Items.empty()) {
      // It may be one that was read before, so it is no input of its own.
      if (const auto *Input = dyn_cast<UnknownValue>(Store.load(Range));
          Input && !Which.Index->isConstant())
        Make.settlePart(Input, Which, AnyItem());
      return Store.member(Range, Which);
    }
    const Value *Picked = Known->Items.back();
    for (size_t Each = Known->Items.size() - 1; Each-- > 0;)
      Picked = Make.merge(Known->IsOrdered ? Terms.equals(Which.Index, Each)
                                           : Run.Paths.freshCondition(Symbol::Choice, "an order"),
                          Known->Items[Each], Picked);
    return Picked;
  };
  auto Body = [&] {
    Run.Names.bind(Element, Item(), Element->At);
    Run.Flow.execute(For->operand(2));
  };
  auto Step = [&] {
    Store.store(Counter,
                Make.number(Terms.binary(Op::Add, Position(), Terms.constant(1, LongType))));
  };
  // Without an order any item may come first, but then not second too.
  Loop(Run, For, FirstId, Test, Body, Step).run(/*OnlyFirst=*/Known && !Known->IsOrdered);
}

void Loops::Loop::run(bool OnlyFirst) {
  if (!Store.Now.isLive())
    return;
  const Guard *Before = Store.Now.Reached, *BeforeRest = nullptr;
  size_t DeparturesBefore = departures(), Unrolled = 0, Returns = 0, ExactExits = 0;
  std::vector<State> Exits;
  {
    llvm::SaveAndRestore Breaks(Current->Breaks, &Exits);
    llvm::SaveAndRestore Open(Current->OpenLoops, Current->OpenLoops + 1);
    // `do { ... } while (0)` is no loop, and must not use up the steps of those in it.
    if (Whole->RunsFirst)
      iterate(Iteration::Untested);
    llvm::SaveAndRestore Limit(
        Run.Repeat.Limit, std::optional(Run.Repeat.Limit.value_or(Run.Steps + budget::LoopSteps)));
    // Each level of nesting multiplies the work, even where no call is entered.
    bool IsHurried = Run.Steps > Run.StepLimit + budget::OvershootSteps;
    // So does each round of a loop around it, which may not be worth exact iterations.
    bool IsInLateRound = Run.IsMuted && Run.Steps > Run.Repeat.Limit && isOnOthersWayHere();
    if (OnlyFirst)
      iterate(Iteration::Single);
    else if (!IsHurried && !IsInLateRound)
      unroll();
    Unrolled = departures();
    Returns = Current->Returns.size();
    ExactExits = Exits.size();
    BeforeRest = Store.Now.Reached;
    if (Store.Now.isLive())
      IsHurried ? summariseRoughly() : summarise();
  }
  auto JoinExitsFrom = [&](size_t First) {
    for (; Exits.size() > First; Exits.pop_back())
      Store.join(std::move(Exits.back()),
                 /*EndsLoop=*/!WalksOptions.value_or(false) && !GathersItems);
  };
  JoinExitsFrom(ExactExits);
  // The paths that come out late have passed the tests of iterations that were not run one by one.
  if (Store.Now.isLive() && departures() != Unrolled) {
    const Term *Passed = Run.Paths.freshCondition(Symbol::Untracked, "a test in a loop", Read);
    Run.Paths.noteTest(Passed, Whole, nullptr);
    if (Current->Returns.size() == Returns || Current->Definition->IsMain)
      Run.Paths.letOn(Passed);
    // It stands for their tests too, which would hide the limits that the first items have.
    if (GathersItems && BeforeRest)
      Store.Now.Reached = BeforeRest;
    Store.assume(Passed);
  }
  if (GathersItems && !WalksOptions.value_or(false))
    markEmptySums(Exits.front());
  JoinExitsFrom(0);
  // Every path that entered has come out again, so the loop's tests say nothing about the inputs.
  if (Store.Now.isLive() && departures() == DeparturesBefore)
    Store.Now.Reached = Before;
  Store.release(FirstId);
}

/// Whether it is in another file's code that leads to a launch, as a program's main loop is.
bool Loops::Loop::isOnOthersWayHere() const {
  const ir::Function *Around = Current->Definition;
  return Around && !Link.isOwn(Around) && Run.Code.leadsHere(Around);
}

bool Loops::Loop::iterate(Iteration Kind) {
  const Term *Runs = Kind == Iteration::Untested ? Terms.truth(true) : Test();
  Run.Errors.noteLoopTest(Runs, Whole);
  if (!WalksOptions && !Runs->isConstant()) {
    WalksOptions = !Run.isInKernel() && walksOptions(Runs);
    FirstByte = newestByteIn(Runs);
  } else if (const Term *Byte = FirstByte ? newestByteIn(Runs) : nullptr) {
    ScansText = Byte != FirstByte;
  }
  if (int Budget = MostOptionCases; Kind == Iteration::Single && WalksOptions.value_or(false))
    Runs = byCases(Terms, Runs, Budget);
  State Done = Store.fork(Runs);
  // Every loop ends, and one that has run may run again.
  if (Kind == Iteration::Remaining) {
    Run.Paths.letOn(Runs);
    Run.Paths.letOn(Terms.negate(Runs));
  }
  if (Done.isLive())
    Current->Breaks->push_back(std::move(Done));
  if (!Store.Now.isLive())
    return false;
  std::vector<State> Continues;
  llvm::SaveAndRestore InBody(Current->Continues, &Continues);
  Body();
  for (State &Skipped : llvm::reverse(Continues))
    Store.join(std::move(Skipped));
  if (Store.Now.isLive())
    Step();
  return !Runs->isConstant();
}

/// A sum that is zero because there are no items is a matter of the loop's count, not a mistake in
/// the source. The mark is on this one path, so the others are judged by their own limits.
void Loops::Loop::markEmptySums(State &Skipped) {
  for (const auto &[Each, Later] : Store.Now.Written) {
    const auto *Start = dyn_cast<NumberValue>(Skipped.read(Each));
    if (!Start || !Start->Is->is(0) || Values::same(Start, Later))
      continue;
    const Term *IsEmpty = Run.Paths.freshCondition(Symbol::Choice, "an empty input");
    Skipped.write(Each, Make.merge(Terms.unary(Op::LoopEnds, IsEmpty), Start,
                                   Make.unknown(Symbol::Untracked, Each->Name, LoopReason)));
  }
}

/// Whether it is the `i` of a `for` with `++i` or `--i`, wherever it is declared.
bool Loops::Loop::isCounter(const Object *Written) const {
  const Node *Advance = Whole->Op == Opcode::Loop ? Whole->operand(3) : nullptr;
  return Advance && Written->Variable && holds(Advance, [&](const Node *Each) {
           return llvm::is_contained({ir::Operator::Increment, ir::Operator::Decrement},
                                     Each->Applies) &&
                  Each->operand(0)->Refers == Written->Variable;
         });
}

/// Whether an integer that outlives the loop now depends on an input.
bool Loops::Loop::gathers(size_t FirstWrite) const {
  return llvm::any_of(Store.writes().drop_front(FirstWrite), [&](const Object *Each) {
    if (Each->Id >= FirstId && !Each->IsGlobal)
      return false;
    const Value *Held = Store.Now.read(Each);
    if (const auto *Scanned = dyn_cast<UnknownValue>(Held))
      return Scanned->Origin == Symbol::External;
    llvm::SmallVector<const Term *> Numbers;
    collectTerms(Held, Numbers);
    return llvm::any_of(Numbers, [](const Term *Number) {
      return !Number->Type.Floating && Number->dependsOnInput();
    });
  });
}

/// Follows iterations one by one, for as long as they give new constants or new launches, or sum or
/// check the first items of an input.
void Loops::Loop::unroll() {
  auto Recordings = [&] { return Run.Record.newsCount(); };
  size_t RecordedAtStart = Recordings();
  int64_t Limit = std::max(Run.Repeat.Limit.value_or(0), Run.Steps + MinLoopSteps);
  int64_t LimitOnRepeats =
      std::max(Limit - budget::LoopSteps + budget::RepeatingLoopSteps, Run.Steps + MinLoopSteps);
  LoopLength Length(Run, Whole);
  for (unsigned Forks = 0, Idle = 0, Done = 0; Store.Now.isLive(); ++Done) {
    const Guard *Before = Store.Now.Reached;
    size_t FirstWrite = Store.writes().size(), RecordedBefore = Recordings();
    size_t Exits = Current->Returns.size() + Current->Breaks->size();
    size_t LaunchesBefore = Run.Record.launchCount();
    int64_t StepsBefore = Run.Steps;
    size_t EffectsBefore = Run.Effects;
    size_t DeparturesBefore = departures();
    int64_t OuterItem = std::exchange(Make.FurthestItem, -1);
    bool TestForked = iterate(Iteration::Single);
    bool ReadsItem = Make.FurthestItem >= Done;
    Make.FurthestItem = std::max(Make.FurthestItem, OuterItem);

    bool Records = Recordings() != RecordedBefore;
    bool Repeats = !Records && Run.Record.launchCount() != LaunchesBefore;
    bool Computes = Current->Returns.size() + Current->Breaks->size() > Exits + TestForked ||
                    llvm::any_of(Store.writes().drop_front(FirstWrite), [&](const Object *Each) {
                      return Each->Id < FirstId && !Each->IsGlobal &&
                             holdsConstant(Store.Now.read(Each)) &&
                             (TestForked || !isCounter(Each));
                    });
    bool IsClosed = !Run.isInKernel() && Run.Effects == EffectsBefore &&
                    Store.Now.Reached == Before &&
                    llvm::all_of(Store.writes().drop_front(FirstWrite), [&](const Object *Each) {
                      return Store.hasEnded(Each) || holdsConstant(Store.Now.read(Each));
                    });
    Idle = Records || Computes || IsClosed ? 0 : Idle + 1;
    Forks += Store.Now.Reached != Before;
    bool IsSearch = Computes && !Records && !Run.isInKernel() && !ScansText &&
                    Run.Steps - StepsBefore <= budget::ForkingIterationSteps;
    bool TakesItems =
        TestForked && ReadsItem && !Records && !Run.isInKernel() && Done < budget::InputItems &&
        Run.Steps - StepsBefore <= (Done == 0 ? budget::FirstItemSteps : budget::ItemSteps) &&
        (departures() != DeparturesBefore || gathers(FirstWrite));
    if (Done == 0)
      GathersItems = TakesItems && !IsSearch && Current->Breaks->size() == 1;
    if (Run.isOverBudget() || (Run.Steps > (Repeats ? LimitOnRepeats : Limit) && !Records) ||
        Idle > budget::IdleIterations || Forks > budget::ForkingIterations ||
        (TestForked && !IsSearch && !TakesItems) ||
        Recordings() - RecordedAtStart > budget::LaunchesPerLoop ||
        Length.isTooLong(Run.Steps - StepsBefore, Limit - Run.Steps))
      return;
  }
}

/// Stands for all remaining iterations at once: makes unknown what the loop changes, until one more
/// iteration changes nothing else.
void Loops::Loop::summarise() {
  for (const ir::Variable *Counter : Run.Repeat.Counters.lookup(Whole))
    if (const Value *Lvalue = Current->Variables.lookup(Counter))
      Store.store(Lvalue, widen(Store.load(Lvalue), Make.zero(), Counter->Name));

  State Head = Store.Now;
  size_t Breaks = Current->Breaks->size(), Returns = Current->Returns.size();
  auto Waiting = Current->Waiting;
  auto Throws = llvm::map_to_vector(
      Run.Handlers.Open, [](const Exceptions::Catcher *Each) { return Each->Thrown.size(); });
  auto Restart = [&] {
    for (auto [Open, Count] : llvm::zip(Run.Handlers.Open, Throws))
      Open->Thrown.resize(Count);
    Store.Now = Head;
    Current->Breaks->resize(Breaks);
    Current->Returns.resize(Returns);
    Current->Waiting = Waiting;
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
    if (Round == budget::WideningRounds)
      return summariseRoughly();
  }
  if (Run.Withheld != WithheldBefore && !Run.IsMuted) {
    Restart();
    iterate(Iteration::Remaining);
  }
  // `while (video.next())` asks the same each time, and counts on another answer in the end.
  if (Store.Now.isLive() && Breaks > 0 && Current->Breaks->size() == Breaks &&
      Head.Reached->Whole->dependsOnOpaque())
    Current->Breaks->push_back(std::move(Head));
  Store.leave();
}

/// The same in one round, by making unknown all that it could change.
void Loops::Loop::summariseRoughly() {
  Run.Names.forgetAll(LoopReason);
  iterate(Iteration::Remaining);
  Store.leave();
}

bool Loops::Loop::widen(State &Head, size_t FirstWrite, unsigned HeadId) {
  llvm::SmallSetVector<Object *, 8> Written(llvm::from_range,
                                            Store.writes().drop_front(FirstWrite));
  bool Changed = false;
  for (Object *Each : Written) {
    // Any round may be the first to name a global variable.
    if ((Each->Id >= HeadId && !(Each->IsGlobal && Each->Variable)) || Store.hasEnded(Each))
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
        !llvm::is_contained(Run.Repeat.Counters[Whole], Each->Variable))
      Run.Repeat.Counters[Whole].push_back(Each->Variable);
  }
  return Changed;
}

const Value *Loops::Loop::widen(const Value *Before, const Value *After, StringRef Name) {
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
  if (Run.Repeat.Widened.contains(Before))
    return Before;
  Store.escape(Before);
  const Lineage *Reads = Terms.keep(Lineage{Make.lineageOf(Before), Make.lineageOf(After)});
  const Value *Any = Make.unknown(Symbol::Untracked, Name, LoopReason, Terms.join(Reads, Read));
  Run.Repeat.Widened.insert(Any);
  return Any;
}

} // namespace launchlint
