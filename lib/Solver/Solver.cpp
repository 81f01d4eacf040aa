#include "Solver/Solver.h"
#include "Solver/SourceBounds.h"

namespace launchlint {
namespace {

std::optional<int64_t> valueOf(DeviceProperty Property, const Target &On) {
  const Arch &Limits = *On.Limits;
  switch (Property) {
  case DeviceProperty::Major:
    return Limits.Major;
  case DeviceProperty::Minor:
    return Limits.Minor;
  case DeviceProperty::WarpSize:
    return Limits.WarpSize;
  case DeviceProperty::MaxThreadsPerBlock:
    return Limits.MaxThreadsPerBlock;
  case DeviceProperty::MaxBlockX:
  case DeviceProperty::MaxBlockY:
  case DeviceProperty::MaxBlockZ:
    return Limits.MaxBlockDims[size_t(Property) - size_t(DeviceProperty::MaxBlockX)];
  case DeviceProperty::MaxGridX:
  case DeviceProperty::MaxGridY:
  case DeviceProperty::MaxGridZ:
    return Limits.ReportedGridDims[size_t(Property) - size_t(DeviceProperty::MaxGridX)];
  case DeviceProperty::MaxThreadsPerSM:
    return Limits.MaxThreadsPerSM;
  case DeviceProperty::MaxBlocksPerSM:
    return Limits.MaxBlocksPerSM;
  case DeviceProperty::RegistersPerBlock:
    return Limits.RegistersPerBlock;
  case DeviceProperty::RegistersPerSM:
    return Limits.RegistersPerSM;
  case DeviceProperty::SharedPerBlock:
    return Limits.SharedPerBlock;
  case DeviceProperty::SharedPerBlockOptIn:
    return Limits.SharedPerBlockOptIn;
  case DeviceProperty::SharedPerSM:
    return Limits.SharedPerSM;
  case DeviceProperty::SharedReservedPerBlock:
    return Limits.SharedReservedPerBlock;
  case DeviceProperty::Multiprocessors:
    return On.Multiprocessors;
  case DeviceProperty::HasClusters:
    return Limits.MaxClusterPortable > 0;
  }
  return std::nullopt;
}

/// A test against a constant, as `Value >= Limit` or, for an upper bound, as `-Value >= Limit`.
struct Bound {
  const Term *Value = nullptr;
  bool IsUpper = false;
  Number Limit = 0;
};

std::optional<Bound> boundOf(const Term *Test) {
  bool IsNegated = Test->Operation == Op::Not;
  const Term *Less = IsNegated ? Test->operand(0) : Test;
  if (Less->Operation != Op::Less || Less->operand(0)->Type.Floating)
    return std::nullopt;
  bool ValueIsLeft = Less->operand(1)->isConstant();
  const Term *Limit = Less->operand(ValueIsLeft);
  if (!Limit->isConstant())
    return std::nullopt;
  bool IsUpper = ValueIsLeft != IsNegated;
  return Bound{Less->operand(!ValueIsLeft), IsUpper,
               (IsUpper ? -Limit->Value : Limit->Value) + !IsNegated};
}

/// Adds a test, in place of the looser bounds on its value. A chain of `else if` would pile them
/// up.
const Term *withTest(TermPool &Terms, const Term *Condition, const Term *Test) {
  llvm::SmallVector<const Term *> Tests = conjuncts(Condition);
  if (llvm::is_contained(Tests, Test))
    return Condition;
  std::optional<Bound> New = boundOf(Test);
  auto IsLooser = [&](const Term *Each) {
    std::optional<Bound> Old = boundOf(Each);
    return Old && Old->Value == New->Value && Old->IsUpper == New->IsUpper &&
           Old->Limit <= New->Limit;
  };
  if (!New || llvm::none_of(Tests, IsLooser))
    return Terms.both(Condition, Test);
  Condition = Terms.truth(true);
  for (const Term *Each : llvm::make_filter_range(Tests, std::not_fn(IsLooser)))
    Condition = Terms.both(Condition, Each);
  return Terms.both(Condition, Test);
}

} // namespace

const Term *Solver::onTarget(const Term *Value, const Target &On) {
  if (!Value->dependsOn(Symbol::Device))
    return Value;
  if (Value->Unknown) {
    std::optional<int64_t> Known = valueOf(Value->Unknown->Property, On);
    return Known ? Terms.constant(*Known, IntType) : Value;
  }
  std::tuple Key(Value, On.Limits, On.Multiprocessors.value_or(0));
  if (const Term *Known = OnTarget.lookup(Key))
    return Known;
  llvm::SmallVector<const Term *, 3> Operands;
  for (const Term *Each : Value->operands())
    Operands.push_back(onTarget(Each, On));
  return OnTarget[Key] = Terms.rebuild(Value, Operands);
}

llvm::ArrayRef<const Solver::Part *> Solver::partsOf(const Term *Condition) {
  if (auto Known = Parts.find(Condition); Known != Parts.end())
    return Known->second;
  bool Extends = Condition->Operation == Op::And;
  std::vector<const Part *> Split;
  if (Extends)
    Split = partsOf(Condition->operand(0));
  for (const Term *Test : conjuncts(Extends ? Condition->operand(1) : Condition)) {
    std::vector<const Term *> Symbols = symbolsIn(Test);
    Part Joined{Terms.truth(true), {Symbols.begin(), Symbols.end()}};
    // Two results of one call belong together, since a witness gives them one value.
    for (const Term *Each : Symbols)
      if (Each->Unknown->Twin)
        Joined.Symbols.insert(Each->Unknown->Twin);
    Symbols.assign(Joined.Symbols.begin(), Joined.Symbols.end());
    llvm::erase_if(Split, [&](const Part *Other) {
      if (llvm::none_of(Symbols, [&](const Term *Each) { return Other->Symbols.contains(Each); }))
        return false;
      Joined.Condition = Terms.both(Joined.Condition, Other->Condition);
      Joined.Symbols.insert_range(Other->Symbols);
      return true;
    });
    Joined.Condition = withTest(Terms, Joined.Condition, Test);
    Split.push_back(&AllParts.emplace_back(std::move(Joined)));
  }
  return Parts[Condition] = std::move(Split);
}

/// In a long function one input can tie every test to every other. Leaving tests out only widens
/// ranges, and a witness must still pass them all.
const Term *Solver::nearestTests(const Part &Of, llvm::ArrayRef<const Term *> Symbols) {
  constexpr size_t MostSymbols = 48, Latest = 16;
  if (Of.Symbols.size() <= MostSymbols)
    return Of.Condition;
  auto [Entry, IsNew] = Nearest.try_emplace({Of.Condition, Symbols.vec()}, Terms.truth(true));
  if (!IsNew)
    return Entry->second;
  auto IsAsked = [&](const Term *Each) { return llvm::is_contained(Symbols, Each); };
  auto TestsOnlyThose = [&](const Term *Test) {
    auto [Known, IsUnlisted] = SymbolsOfTest.try_emplace(Test);
    return llvm::all_of(IsUnlisted ? Known->second = symbolsIn(Test) : Known->second, IsAsked);
  };
  // A test that has another kind of symbol need not be looked into.
  unsigned Kinds = 0;
  for (const Term *Each : Symbols)
    Kinds |= Each->Origins;
  llvm::SmallVector<const Term *> Tests = conjuncts(Of.Condition);
  for (auto [Position, Test] : llvm::enumerate(Tests))
    if (Position + Latest >= Tests.size() || (!(Test->Origins & ~Kinds) && TestsOnlyThose(Test)))
      Entry->second = Terms.both(Entry->second, Test);
  return Entry->second;
}

const std::vector<Path> &Solver::paths(const Term *Condition, llvm::ArrayRef<const Term *> Values,
                                       const Target &On) {
  TermList Key{onTarget(Condition, On)};
  for (const Term *Value : Values)
    Key.push_back(onTarget(Value, On));
  auto [Entry, IsNew] = Paths.try_emplace(Key);
  std::vector<Path> &Ways = Entry->second;
  if (!IsNew || Key.front()->is(0))
    return Ways;

  Condition = Key.front();
  Values = llvm::ArrayRef(Key).drop_front();
  const Term *Relevant = Terms.truth(true);
  if (std::vector<const Term *> Symbols = symbolsIn(Values); !Symbols.empty())
    for (const Part *Each : partsOf(Condition))
      if (llvm::any_of(Symbols, [&](const Term *One) { return Each->Symbols.contains(One); }))
        Relevant = Terms.both(Relevant, nearestTests(*Each, Symbols));
  Key.front() = Relevant;
  if (Relevant == Condition)
    return Ways = Earlier.paths(Relevant, Values);
  auto [Sliced, IsNewSlice] = Paths.try_emplace(Key);
  if (IsNewSlice)
    Sliced->second = Earlier.paths(Relevant, Values);
  Ways = Sliced->second;
  for (Path &Way : Ways)
    Way.Condition = Way.Condition == Relevant ? Condition : Terms.both(Condition, Way.Condition);
  return Ways;
}

const Spans &Solver::spansOf(const Path &Way) {
  TermList Key{Way.Relevant};
  llvm::append_range(Key, Way.Unfolded);
  auto [Entry, IsNew] = SpansOfPaths.try_emplace(std::move(Key));
  return IsNew ? Entry->second = spansOnPath(Way) : Entry->second;
}

const Term *Solver::withEqualTwins(const Term *Condition) {
  llvm::SmallDenseMap<const Term *, const Term *> FirstOfCall;
  for (const Term *Result : symbolsIn(Condition)) {
    const Term *Call = Result->Unknown->Twin ? Result->Unknown->Twin : Result;
    if (const Term *First = FirstOfCall.try_emplace(Call, Result).first->second; First != Result)
      Condition = Terms.both(Condition, Terms.binary(Op::Equal, First, Result));
  }
  return Condition;
}

std::optional<Witness> Solver::witness(const Term *Condition, Overflow Policy) {
  if (Condition->isConstant())
    return Condition->is(0) ? std::nullopt : std::optional(Witness());
  Witness Whole;
  // What is asked for comes last, and is the likeliest to have no solution.
  for (const Part *Each : llvm::reverse(partsOf(Condition))) {
    auto [Entry, IsNew] = Witnesses.try_emplace({Each->Condition, Policy});
    if (IsNew)
      Entry->second = Earlier.witness(withEqualTwins(Each->Condition), Policy);
    if (!Entry->second)
      return std::nullopt;
    Whole.Values.insert_range(Entry->second->Values);
  }
  return Whole;
}

bool Solver::isPossible(const Term *Condition) {
  return llvm::all_of(partsOf(Condition), [&](const Part *Each) {
    auto [Entry, IsNew] = Possible.try_emplace(Each->Condition);
    if (IsNew) {
      Formula Nodes(Each->Condition);
      Entry->second = Ranges(Nodes, Overflow::Wraps).require(Each->Condition);
    }
    return Entry->second;
  });
}

bool Solver::isBounded(const Term *Condition, const Term *Value) {
  auto [Entry, IsNew] = Bounded.try_emplace({Condition, Value});
  return IsNew ? Entry->second = isBoundedBySource(Terms, Condition, Value) : Entry->second;
}

} // namespace launchlint
