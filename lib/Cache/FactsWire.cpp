#include "Cache/FactsWire.h"
#include "Cache/Encoding.h"

using namespace llvm;

namespace launchlint {

/// What the rows need of a symbol.
struct ListedSymbol {
  Symbol::Kind Origin = Symbol::Untracked;
  std::string Name, Reason;
  DeviceProperty Property = DeviceProperty::Major;
  Number Least = 0, Most = 0;
};

/// A term, with its operands by their positions in the list of all, plus one.
struct ListedTerm {
  Op Operation = Op::Constant;
  NumberType Type;
  std::array<size_t, 3> Operands{};
  std::optional<Number> Value;
  std::optional<ListedSymbol> Unknown;
};

LAUNCHLINT_FIELDS(NumberType, Bits, Signed, Floating)
LAUNCHLINT_FIELDS(ListedTerm, Operation, Type, Operands, Value, Unknown)
LAUNCHLINT_FIELDS(ListedSymbol, Origin, Name, Reason, Property, Least, Most)
LAUNCHLINT_FIELDS(AttributeValue, Value, Where, IsLiteral, Macro)
LAUNCHLINT_FIELDS(Bounds, Where, MaxThreads, MinBlocks, MaxClusterBlocks)
LAUNCHLINT_FIELDS(ShapeAttribute, Where, Value, IsEmpty)
LAUNCHLINT_FIELDS(SharedAccess, Where, Array, ArrayBytes, End, Reached)
LAUNCHLINT_FIELDS(IndexGuard, Where, Index, Size, GuardsAllWork)
LAUNCHLINT_FIELDS(BlockPrimitive, Where, Name, Block)
LAUNCHLINT_FIELDS(KernelBody, Complete, StaticShared, StaticSharedIsExact, HasStaticShared,
                  LargestShared, ExternShared, FullWarpOperation, FullWarpOperationName,
                  ReadsLastLanes, LikelyRegisters, HeaviestAt, Heaviest, HasBarrier, Observes,
                  ReadsGridDim, ReadsBlockIndex, Primitives, Accesses, Guards)
LAUNCHLINT_FIELDS(StagedMemory, Stages, BytesPerStage, LeastBytes)
LAUNCHLINT_FIELDS(Kernel, Name, BaseName, TemplateNumbers, MangledName, IsCompiled, IsExternal,
                  IsPublished, AreUsersRead, Where, InstantiatedAt, IsDefined, Effective, Declared,
                  MaxRegisters, ClusterDims, BlockSize, Tile, Staged, Body)
LAUNCHLINT_FIELDS(Shape, Dim, Where, SetAt, Name, Divisor, Dividend, Comma, CommaOperands,
                  CommaIsEditable)
LAUNCHLINT_FIELDS(LaunchDemand, Where, Shared, Cluster)
LAUNCHLINT_FIELDS(SettingCall, What, KernelKey, Value, Reached, Where, Follows, IsByLibrary)
LAUNCHLINT_FIELDS(FrozenValue, Where, Name)
LAUNCHLINT_FIELDS(Assignment, Value, Where, Macro)
LAUNCHLINT_FIELDS(Handover, Where, Given)
LAUNCHLINT_FIELDS(NamedValue, Function, Name, Value)
LAUNCHLINT_FIELDS(SizeOrigin, Size, From, Assignments)
LAUNCHLINT_FIELDS(Launch, Where, Spelled, KernelKey, KernelName, Reached, Grid, Block, Cluster,
                  Shared, SharedWhere, SharedSetAt, StreamInSharedSlot, IsCooperative, SharedMode,
                  ClusterMode, ModeIsInConfig, HasUnknownAttributes, IsGraphNode, IsFromDevice,
                  IsDriverCall, IsDormant, Arguments, Settings, Frozen, Callers, Handovers, Origins,
                  Functions, EntryAt, Names, KernelStep, FollowsUnseenCall, IsFromMain,
                  IsFromTemplate, IsFromOwnObject, IsForAnyCaller, OnRefusal, ReactsAt,
                  OptInFailsAt, MayReadError)
LAUNCHLINT_FIELDS(LostLaunch, Where, Spelled, Cause)
LAUNCHLINT_FIELDS(PassFacts, Targets, Kernels, Launches, Settings, Lost, ForAnyCaller)

static void keepWhatRowsNeed(PassFacts &Pass) {
  for (Kernel &Each : make_second_range(Pass.Kernels)) {
    Each.Body.Accesses.clear();
    Each.Body.Guards.clear();
  }
  Pass.ForAnyCaller.clear();
  if (!Pass.Targets.empty()) {
    Pass.Launches.clear();
    Pass.Settings.clear();
  }
  for (Launch &Each : Pass.Launches) {
    Each.Arguments.clear();
    Each.Callers.clear();
    Each.Handovers.clear();
    Each.Origins.clear();
    Each.Functions.clear();
    Each.Names.clear();
  }
}

std::string encodeFacts(UnitFacts &Facts) {
  keepWhatRowsNeed(Facts.Host);
  for_each(Facts.Device, keepWhatRowsNeed);
  Encoder Passes;
  std::string Body = Passes.encode(Facts.Host, Facts.Device);

  DenseMap<const Term *, size_t> Positions;
  std::vector<ListedTerm> Listed;
  for (const Term *Each : subterms(Passes.Terms.getArrayRef())) {
    ListedTerm &Made = Listed.emplace_back(ListedTerm{Each->Operation, Each->Type});
    transform(Each->Slots, Made.Operands.begin(),
              [&](const Term *Slot) { return Positions.lookup(Slot); });
    if (Each->isConstant())
      Made.Value = Each->Value;
    if (const Symbol *Full = Each->Unknown)
      Made.Unknown = {Full->Origin,   Full->Name,  Full->Reason,
                      Full->Property, Full->Least, Full->Most};
    Positions[Each] = Listed.size();
  }
  auto Used = to_vector(map_range(Passes.Terms, [&](const Term *Each) { return Positions[Each]; }));
  return Encoder().encode(Listed, Used) + Body;
}

bool decodeFacts(StringRef Bytes, UnitFacts &Into) {
  Decoder In{Bytes};
  std::vector<ListedTerm> Listed;
  std::vector<size_t> Used;
  if (!In.read(Listed) || !In.read(Used))
    return false;
  std::vector<const Term *> Made;
  // Stops at the first 0.
  auto Resolve = [&](ArrayRef<size_t> Positions, auto &Terms) {
    for (size_t Position : Positions.take_until([](size_t Each) { return Each == 0; })) {
      if (Position > Made.size())
        return false;
      Terms.push_back(Made[Position - 1]);
    }
    return !Terms.empty() || Positions.empty();
  };
  for (ListedTerm &Each : Listed) {
    Term Model{Each.Operation, Each.Type};
    SmallVector<const Term *, 3> Operands;
    if (Each.Value)
      Made.push_back(Into.Terms.constant(*Each.Value, Each.Type));
    else if (Each.Unknown && Each.Unknown->Origin == Symbol::Device)
      Made.push_back(Into.Terms.device(Each.Unknown->Property));
    else if (Each.Unknown)
      Made.push_back(Into.Terms.symbol({.Origin = Each.Unknown->Origin,
                                        .Name = Each.Unknown->Name,
                                        .Reason = Each.Unknown->Reason,
                                        .Least = Each.Unknown->Least,
                                        .Most = Each.Unknown->Most},
                                       Each.Type));
    else if (Resolve(Each.Operands, Operands))
      Made.push_back(Into.Terms.rebuild(&Model, Operands));
    else
      return false;
  }
  return Resolve(Used, In.Terms) && In.read(Into.Host) && In.read(Into.Device) && In.Rest.empty();
}

} // namespace launchlint
