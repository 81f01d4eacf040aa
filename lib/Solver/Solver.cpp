#include "Solver/Solver.h"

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

} // namespace

const Term *Solver::onTarget(const Term *Value, const Target &On) {
  if (Value->isConstant())
    return Value;
  auto [Entry, IsNew] = NamesDevice.try_emplace(Value);
  if (IsNew)
    Entry->second = dependsOn(Value, Symbol::Device);
  if (!Entry->second)
    return Value;
  Formula Nodes(Value);
  auto Fill = [&](unsigned At) -> const Term * {
    const Symbol *Unknown = Nodes[At].Of->Unknown;
    if (!Unknown || Unknown->Origin != Symbol::Device)
      return nullptr;
    std::optional<int64_t> Known = valueOf(Unknown->Property, On);
    return Known ? Terms.constant(*Known, IntType) : nullptr;
  };
  return Nodes.rewrite(Terms, Fill).back();
}

const std::vector<Path> &Solver::paths(const Term *Condition, llvm::ArrayRef<const Term *> Values,
                                       const Target &On) {
  std::vector<const Term *> Key{onTarget(Condition, On)};
  for (const Term *Value : Values)
    Key.push_back(onTarget(Value, On));
  auto [Entry, IsNew] = Paths.try_emplace(Key);
  if (IsNew)
    Entry->second = splitIntoPaths(Terms, Key.front(), llvm::ArrayRef(Key).drop_front());
  return Entry->second;
}

std::optional<Witness> Solver::witness(const Term *Condition, Overflow Policy) {
  if (Condition->isConstant())
    return Condition->is(0) ? std::nullopt : std::optional(Witness());
  llvm::SmallDenseMap<const Term *, const Term *> FirstOfCall;
  for (const Term *Result : symbolsIn(Condition)) {
    const Term *Call = Result->Unknown->Twin ? Result->Unknown->Twin : Result;
    const Term *First = FirstOfCall.try_emplace(Call, Result).first->second;
    if (First != Result)
 Condition = Terms.both(Condition, Terms.binary(Op::Equal, First, Result));
  }

  Witness Whole;
  std::vector<const Term *> Parts = independentParts(Terms, Condition);
  // What is asked for comes last, and is the likeliest to have no solution.
  for (const Term *Part : llvm::reverse(Parts)) {
    auto [Entry, IsNew] = Witnesses.try_emplace({Part, Policy});
    if (IsNew)
      Entry->second = searchWitness(Part, Policy);
    if (!Entry->second)
      return std::nullopt;
    Whole.Values.insert_range(Entry->second->Values);
  }
  return Whole;
}

bool Solver::isPossible(const Term *Condition) {
  Formula Nodes(Condition);
  return Ranges(Nodes, Overflow::Wraps).require(Condition);
}

} // namespace launchlint
