#include "Judge/Judge.h"
#include "Judge/ForAll.h"
#include "Judge/Inputs.h"
#include "Judge/Measures.h"
#include "Model/Names.h"
#include "Solver/Repair.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace launchlint {
namespace {

bool isStatus(const Term *Unknown) { return Unknown->Unknown->Origin == Symbol::Status; }

/// The constants that the size is, or picks among.
void addChoices(const Term *Size, Ancestry &Into, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 8;
  Size = stripConversions(Size);
  if (Size->isConstant())
    Into.add(Size);
  else if (Size->Operation == Op::Select && Depth < MaxDepth)
    for (const Term *Each : Size->operands().drop_front())
      addChoices(Each, Into, Depth + 1);
}

bool isAlwaysOpaque(const Term *Value, llvm::SmallDenseMap<const Term *, bool, 16> &Known) {
  if (!Value->dependsOnOpaque() || Value->Unknown)
    return Value->dependsOnOpaque();
  if (auto Found = Known.find(Value); Found != Known.end())
    return Found->second;
  auto Is = [&](const Term *Part) { return isAlwaysOpaque(Part, Known); };
  bool Result = false;
  if (Value->Operation != Op::Select)
    Result = llvm::any_of(Value->operands(), Is);
  else if (auto Arms = llvm::count_if(Value->operands().drop_front(), Is))
    Result = Arms == 2 || Is(Value->operand(0));
  return Known[Value] = Result;
}

} // namespace

bool isFree(const Term *Unknown) {
  const Symbol &Meaning = *Unknown->Unknown;
  // A caller would pass the device's real limit, which is not known.
  if (Meaning.isInput())
    return !namesDeviceLimit(Meaning.Name);
  return llvm::is_contained({Symbol::Choice, Symbol::ThreadIndex, Symbol::BlockIndex},
                            Meaning.Origin);
}

bool isBeyondJudging(const Term *Value) {
  llvm::SmallDenseMap<const Term *, bool, 16> Known;
  return isAlwaysOpaque(Value, Known);
}

const TestFacts *Judge::factsOf(const Term *Atom) const {
  for (const auto *Tests : {&Facts.Code.Tests, &TestsOnTargets})
    if (auto Found = Tests->find(Atom); Found != Tests->end())
      return &Found->second;
  return nullptr;
}

/// A test of the device's properties is another term on each target.
void Judge::addTestsOn(const Target &On) {
  if (!TargetsSeen.insert({On.Limits, On.Multiprocessors.value_or(0)}).second)
    return;
  std::vector<const Term *> Atoms;
  llvm::copy_if(llvm::make_first_range(Facts.Code.Tests), std::back_inserter(Atoms),
                [](const Term *Each) { return Each->dependsOn(Symbol::Device); });
  llvm::sort(Atoms, [](const Term *A, const Term *B) { return A->Id < B->Id; });
  for (const Term *Original : Atoms)
    for (auto [Atom, Outcome] : atomsOf(Solve.onTarget(Original, On))) {
      const TestFacts &Known = Facts.Code.Tests.at(Original);
      TestFacts &Made = TestsOnTargets[Atom];
      Made.Reads = Terms.join(Made.Reads, Known.Reads);
      Made.LetsOn[Outcome] |= Known.LetsOn[true];
      Made.LetsOn[!Outcome] |= Known.LetsOn[false];
      for (const Location &Each : Known.Places)
        if (!llvm::is_contained(Made.Places, Each))
          Made.Places.push_back(Each);
    }
}

Judge::Study &Judge::studyOf(const Solver::Part &Part) {
  auto [Entry, IsNew] = Studies.try_emplace(Part.Condition);
  if (IsNew)
    Entry->second.NeedsCare = llvm::any_of(
        Part.Symbols, [](const Term *Each) { return !isFree(Each) && !isStatus(Each); });
  return Entry->second;
}

void Judge::trimAncestries() {
  constexpr size_t MostBytes = 64 << 20;
  if (AncestryBytes < MostBytes)
    return;
  AncestryBytes = 0;
  Ancestries.clear();
  OfSizes.clear();
  for (Study &Each : llvm::make_second_range(Studies))
    Each.Reads = {};
}

const Ancestry &Judge::readsOf(const Solver::Part &Part, Ancestry::Extent Wanted) {
  Study &Known = studyOf(Part);
  if (std::optional<Ancestry> &Kept = Known.Reads[Wanted])
    return *Kept;
  Ancestry &Reads = Known.Reads[Wanted].emplace(Wanted);
  Reads.add(Part.Condition);
  if (Known.NeedsCare)
    for (auto [Atom, Outcome] : atomsOf(Part.Condition))
      if (const TestFacts *Test = factsOf(Atom))
        Reads.add(Test->Reads);
  // Only these are looked at one by one, and all of them would take much memory.
  Reads.Symbols = llvm::filter_to_vector<4>(Reads.Symbols, isMeasure);
  AncestryBytes += Reads.bytes();
  return Reads;
}

const Ancestry &Judge::ancestryOf(const Term *Unknown, Ancestry::Extent Wanted) {
  auto [Entry, IsNew] = Ancestries.try_emplace({Unknown, Wanted}, Wanted);
  if (IsNew) {
    Entry->second.add(Unknown);
    AncestryBytes += Entry->second.bytes();
  }
  return Entry->second;
}

const llvm::SmallDenseSet<int64_t, 8> &Judge::constantsOf(const Term *Unknown) {
  auto [Entry, IsNew] = Constants.try_emplace(Unknown);
  return IsNew ? Entry->second = Ancestry::constantsOf(Unknown) : Entry->second;
}

/// Without constants.
const Ancestry &Judge::ancestryOf(llvm::ArrayRef<const Lineage *> Origins,
                                  llvm::ArrayRef<const Term *> Sizes, Ancestry::Extent Wanted) {
  std::vector<const void *> Key(Origins.begin(), Origins.end());
  llvm::append_range(Key, Sizes);
  auto [Entry, IsNew] = OfSizes.try_emplace({std::move(Key), Wanted}, Wanted);
  Ancestry &All = Entry->second;
  if (!IsNew)
    return All;
  for (const Lineage *Each : Origins)
    All.add(Each);
  for (const Term *Each : Sizes)
    All.add(Each);
  All.Constants.clear();
  AncestryBytes += All.bytes();
  return All;
}

bool Judge::Sources::overlaps(const Ancestry &Other) const {
  return Other.overlaps(Shared) || Other.overlaps(Own);
}

Judge::Sources Judge::sourcesOf(const Launch &Call, const Target &On, const Claim &Made,
                                llvm::ArrayRef<const Solver::Part *> Parts,
                                Ancestry::Extent Wanted) {
  // What is asked about a kernel bounds its blocks, and how many can run together, but not a grid.
  auto IsOnlyInGrid = [&](const Term *Size) {
    return llvm::is_contained(Call.Grid.Dim, Size) && !llvm::is_contained(Call.Block.Dim, Size) &&
           Size != Call.Shared;
  };
  llvm::SmallVector<const Lineage *, 4> Origins;
  if (Call.IsCooperative || !llvm::all_of(Made.Sizes, IsOnlyInGrid) || Call.Cluster)
    Origins.push_back(Call.KernelStep);
  for (const SizeOrigin &Origin : Call.Origins)
    if (llvm::is_contained(Made.Sizes, Origin.Size))
      Origins.push_back(Origin.From);
  llvm::SmallVector<const Term *, 4> Sizes;
  for (const Term *Size : Made.Sizes)
    Sizes.push_back(Solve.onTarget(Size, On));
  Sources Found{ancestryOf(Origins, Sizes, Wanted), Ancestry()};
  if (Found.Shared.IsEndless)
    return Found;
  addChoices(Terms.product(Sizes), Found.Own);
  // One side of a shape equals another number by chance too often; all its sides do not.
  auto ReadsShape = [&](const Term *Each) {
    return Each->Unknown->isOpaque() && llvm::all_of(Sizes, [&](const Term *Side) {
             return Side->is(1) || (Side->isConstant() && Side->Value <= UnsignedType.max() &&
                                    constantsOf(Each).contains(int64_t(Side->Value)));
           });
  };
  if (Sizes.size() != 3 || llvm::any_of(Parts, [&](const Solver::Part *Part) {
        return llvm::any_of(Part->Symbols, ReadsShape);
      }))
    for (const Term *Size : Sizes)
      addChoices(Size, Found.Own);

  // An input that is compared with a size says something of it, as `n` does after `n == 2048`.
  llvm::SmallVector<const Term *> Tied;
  for (const Solver::Part *Part : Parts)
    if (!studyOf(*Part).NeedsCare && Found.overlaps(readsOf(*Part, Wanted)))
      llvm::copy_if(Part->Symbols, std::back_inserter(Tied), isFree);
  for (const Term *Each : Tied)
    Found.Own.addOnly(Each);
  // To read an object is to read each of its parts.
  for (const Ancestry *Half : {&Found.Shared, &std::as_const(Found.Own)})
    for (const Term *Each : Half->Symbols)
      for (const Lineage *Step = Each->Unknown->From; Step; Step = Step->Whole)
        Found.Own.addOnly(Step);
  return Found;
}

/// The evaluator does not know a kernel's static shared memory, which can get an opt-in refused.
const Term *Judge::withRefusedOptIns(const Term *Goal, const Target &On) {
  if (Facts.Code.OptIns.empty() || !Goal->dependsOn(Symbol::Status))
    return Goal;
  const std::map<std::string, Kernel> &Kernels = Facts.passFor(On.Name).Kernels;
  for (const Term *Status : symbolsIn(Goal))
    for (const auto &[Key, Bytes] : Facts.Code.OptIns.lookup(Status))
      if (auto Its = Kernels.find(Key); Its != Kernels.end() && Its->second.Body.StaticShared > 0) {
        int64_t Room = On.Limits->SharedPerBlockOptIn - Its->second.Body.StaticShared;
        const Term *Fits = Terms.negate(Terms.above(Solve.onTarget(Bytes, On), Number(Room)));
        Goal = Terms.both(Goal, Terms.either(Fits, Terms.above(Status, 0)));
      }
  return Goal;
}

/// What the source alone decides has one outcome, and we do not know which.
bool Judge::mayGoEitherWay(const Term *Unknown, llvm::ArrayRef<const Solver::Part *> Parts) {
  if (Unknown->Unknown->Origin != Symbol::Untracked)
    return true;
  auto IsUntested = [&](const Term *Each) {
    return Each->Unknown->isInput() && llvm::none_of(Parts, [&](const Solver::Part *Part) {
             return Part->Symbols.contains(Each);
           });
  };
  for (Ancestry::Extent Wanted : {Ancestry::Nearest, Ancestry::Whole}) {
    const Ancestry &From = ancestryOf(Unknown, Wanted);
    if (From.ReachesOutside || llvm::any_of(From.Symbols, IsUntested))
      return true;
    if (!From.IsCut)
      break;
  }
  return false;
}

bool Judge::letsOn(const Term *Atom, bool Outcome) const {
  const TestFacts *Test = factsOf(Atom);
  return Test && Test->LetsOn[Outcome];
}

std::optional<Witness> Judge::satisfy(const Solver::Part &Part, Demand Strictness, Overflow Policy,
                                      llvm::ArrayRef<const Solver::Part *> Parts) {
  llvm::SmallPtrSet<const Term *, 8> Unruly;
  for (const Term *Each : Part.Symbols)
    if (!isFree(Each) &&
        (Strictness == Demand::Decided ? !mayGoEitherWay(Each, Parts)
                                       : Strictness == Demand::All || !isStatus(Each)))
      Unruly.insert(Each);
  std::vector<const Term *> Key(Unruly.begin(), Unruly.end());
  llvm::sort(Key);
  llvm::append_values(Key, Part.Condition, Terms.truth(Strictness == Demand::Decided));
  auto [Entry, IsNew] = Witnesses.try_emplace({std::move(Key), Policy});
  if (!IsNew)
    return Entry->second;

  llvm::SmallPtrSet<const Term *, 8> Trusted;
  if (Strictness == Demand::Decided && !Unruly.empty()) {
    std::vector<std::pair<const Term *, bool>> Atoms = atomsOf(Part.Condition);
    Trusted.insert_range(llvm::make_first_range(Atoms));
    // Nor does it matter what something from outside is compared with.
    auto IsOutside = [](const Term *Side) {
      const Symbol *Meaning = stripConversions(Side)->Unknown;
      return Meaning && Meaning->Origin == Symbol::Unseen;
    };
    for (auto [Atom, Outcome] : Atoms)
      if (!letsOn(Atom, Outcome) && llvm::none_of(Atom->operands(), IsOutside))
        Trusted.erase(Atom);
  }
  auto Search = [&](const Term *Goal) {
    Goal = withEnumerators(Terms, Goal);
    std::optional<Witness> Smallest = Solve.witness(Goal, Policy);
    // No finding quotes the values that pass a test which is only assumed.
    return Smallest || Strictness != Demand::Decided || !Solve.isPossible(Goal)
               ? Smallest
               : repairToWitness(Solve.withEqualTwins(Goal), Policy);
  };
  ForAll Sure(Solve, Unruly, Trusted);
  std::optional<Witness> &Found = Entry->second = Search(Sure.roughly(Part.Condition));
  if (Found || Unruly.empty())
    return Found;
  // If no values at all are found, a stricter condition will give none either.
  Found = Search(Part.Condition);
  if (!Found || Sure.replays(Part.Condition, *Found))
    return Found;
  return Found = Search(Sure.byCases(Part.Condition));
}

std::optional<Proof> Judge::prove(const Launch &Call, const Target &On, const Claim &Made) {
  std::vector<const Term *> Quoted = symbolsIn(Made.Quoted);
  if (Made.Holds->is(0) || !llvm::all_of(Quoted, isFree))
    return std::nullopt;
  const Term *Goal =
      withPlausibleInputs(Terms, withRefusedOptIns(Made.Holds, On), Quoted, Made.Empty);
  Proof Found;
  if (Goal->isConstant())
    return Goal->is(0) ? std::nullopt : std::optional(Found);

  addTestsOn(On);
  trimAncestries();
  llvm::ArrayRef<const Solver::Part *> Parts = Solve.partsOf(Goal);
  std::vector<const Term *> InSizes = symbolsIn(Made.Sizes);
  std::array<std::optional<Sources>, 2> OfClaim;
  auto MayReadSizes = [&](const Solver::Part &Part, Ancestry::Extent Wanted) {
    std::optional<Sources> &Known = OfClaim[Wanted];
    if (!Known)
      Known.emplace(sourcesOf(Call, On, Made, Parts, Wanted));
    return Known->Shared.IsEndless || Known->overlaps(readsOf(Part, Wanted)) ||
           mayLimitEachOther(InSizes, readsOf(Part, Wanted).Symbols);
  };
  llvm::SmallVector<const Solver::Part *, 4> Assumed;
  // What is asked for comes last, and is the likeliest to have no solution.
  for (const Solver::Part *Part : llvm::reverse(Parts)) {
    // The latest tests often rule a long part out, which spares a search of all of it.
    if (!Solve.isPossible(Solve.nearestTests(*Part, {})))
      return std::nullopt;
    bool StatusPicksSize = llvm::any_of(
        InSizes, [&](const Term *Each) { return isStatus(Each) && Part->Symbols.contains(Each); });
    std::optional<Witness> Example =
        satisfy(*Part, StatusPicksSize ? Demand::All : Demand::AllButStatus, Made.Policy, Parts);
    if (!Example && !StatusPicksSize && studyOf(*Part).NeedsCare) {
      if (!Made.Sizes.empty() && MayReadSizes(*Part, Ancestry::Nearest))
        return std::nullopt;
      Example = satisfy(*Part, Demand::Decided, Made.Policy, Parts);
      Assumed.push_back(Part);
    }
    if (!Example)
      return std::nullopt;
    Found.Inputs.Values.insert_range(Example->Values);
  }
  // This costs the most, and so comes last.
  for (const Solver::Part *Part : llvm::reverse(Assumed)) {
    if (!Made.Sizes.empty() && MayReadSizes(*Part, Ancestry::Whole))
      return std::nullopt;
    Found.Assumed.push_back(Part->Condition);
  }
  return Found;
}

std::vector<const Term *> Judge::pathsOfCallers(const Launch &ForAny, const Target &On) {
  constexpr size_t MostTries = 3;
  std::vector<const Term *> Paths;
  for (const Launch &Call : Facts.Host.Launches)
    if (Call.Where.Line == ForAny.Where.Line && Call.Where == ForAny.Where &&
        Call.Spelled == ForAny.Spelled && Call.KernelKey == ForAny.KernelKey && !Call.IsDormant &&
        Paths.size() < MostTries)
      if (const Term *Reached = Solve.onTarget(Call.Reached, On); !Reached->is(0))
        Paths.push_back(Reached);
  return Paths;
}

bool Judge::mayCallersTestArchitecture(const Launch &ForAny, const Target &On) {
  return llvm::any_of(symbolsIn(pathsOfCallers(ForAny, On)), [&](const Term *Each) {
    return Each->Unknown->isOpaque() && ancestryOf(Each, Ancestry::Nearest).ReadsArchitecture;
  });
}

bool Judge::areCallersUndecided(const Launch &ForAny, const Target &On) {
  std::vector<const Term *> Paths = pathsOfCallers(ForAny, On);
  auto [Known, IsNew] = Undecided.try_emplace(Paths);
  auto IsTaken = [&](const Term *Path) {
    return isTractable(Path) && prove(ForAny, On, {{}, Path});
  };
  if (IsNew)
    Known->second = llvm::none_of(Paths, IsTaken) && llvm::any_of(Paths, [&](const Term *Path) {
                      return !isTractable(Path) || Solve.isPossible(Path);
                    });
  return Known->second;
}

bool Judge::isTractable(const Term *Path) {
  constexpr size_t MostTiedSymbols = 128;
  return llvm::all_of(Solve.partsOf(Path), [](const Solver::Part *Each) {
    return Each->Symbols.size() <= MostTiedSymbols;
  });
}

} // namespace launchlint
