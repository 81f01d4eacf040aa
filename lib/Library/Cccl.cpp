#include "Library/Cccl.h"
#include "Interpret/Recorder.h"

namespace launchlint {
namespace {

/// A configuration is a record of those of these parts that it sets, after a first that tells it
/// from other records.
constexpr Key IsConfig{"config()"}, GridKey{"grid_dims()"}, ClusterKey{"cluster_dims()"},
    BlockKey{"block_dims()"}, SharedKey{"shared()"}, NonPortable{"non_portable()"},
    Cooperative{"cooperative()"};

using Parts = llvm::SmallVector<RecordValue::Part, 8>;

const Value *partIn(ArrayRef<RecordValue::Part> Config, const Key &Which) {
  const auto *Found = llvm::find_if(Config, [&](const auto &Each) { return Each.first == Which; });
  return Found == Config.end() ? nullptr : Found->second;
}

ArrayRef<RecordValue::Part> partsOf(const Value *Held) {
  const auto *Whole = dyn_cast<RecordValue>(Held);
  return Whole && partIn(Whole->Parts, IsConfig) ? Whole->Parts : ArrayRef<RecordValue::Part>();
}

bool isCccls(const ir::Function *Function) {
  return Function->Library == "cuda" && Function->Namespace != "std" && Function->IsSystem;
}

class ConfigModel : LibraryModel {
public:
  ConfigModel(Machine &Run, const Call &Made) : LibraryModel(Run), Made(Made) {}

  const Value *call() {
    StringRef Name = Made.Name;
    for (const Key &Level : {GridKey, ClusterKey, BlockKey})
      if (!Name.empty() && Name == Level.Field.drop_back(2))
        return level(Level);
    if (Name == "distribute")
      return distribute();
    if (Name == "dynamic_shared_memory")
      return sharedMemory();
    if (isOneOf(Name, {"make_config", "make_hierarchy", "hierarchy_add_level", "kernel_config",
                       "hierarchy", "add", "combine"}) ||
        (Made.Callee && Made.Callee->Operator == ir::Operator::BitAnd))
      return Made.Arguments.empty() ? nullptr : join();
    return nullptr;
  }

private:
  const Value *config(ArrayRef<RecordValue::Part> Set) {
    Parts All{{IsConfig, Make.integer(1)}};
    llvm::append_range(All, Set);
    return Make.record(All, Run.untracked(Made.Site, "is part of a launch's configuration"));
  }

  /// Null unless the callee's template argument is known.
  const Value *templateArgument(size_t Position) {
    if (!Made.Callee)
      return nullptr;
    if (Made.Bindings)
      return Position < Made.Bindings->TemplateArguments.size()
                 ? Made.Bindings->TemplateArguments.begin()[Position].second
                 : nullptr;
    ir::List<ir::Argument> Given = Made.Callee->Binds->Arguments;
    if (Position >= Given.size())
      return nullptr;
    if (Given[Position].IsNumber)
      return Run.literal(Given[Position].Value->Value, Given[Position].Value->Type);
    TypeValue *Type = Given[Position].Type ? Make.make<TypeValue>() : nullptr;
    if (Type)
      Type->Is = Given[Position].Type;
    return Type;
  }

  const Value *argument(size_t Position) {
    return Run.coerce(Run.load(Made.Arguments[Position]), Made.Written[Position]->Type);
  }

  const Value *level(const Key &Which) {
    llvm::SmallVector<const Value *, 3> Sizes;
    if (Made.Arguments.size() == 1 && isDim3(Made.Written[0]->Type))
      return config({{Which, Make.stamp(argument(0), Made.Site->At)}});
    if (Made.Arguments.size() == 1 && isa<NumberValue>(argument(0)))
      Sizes.push_back(argument(0));
    for (size_t D = 0; Made.Arguments.empty() && D < 3; ++D)
      if (const auto *Size = dyn_cast_or_null<NumberValue>(templateArgument(D)))
        Sizes.push_back(Size);
    bool IsKnown = Sizes.size() == (Made.Arguments.empty() ? 3 : 1);
    return config({{Which, IsKnown ? Make.stamp(Make.dim3(Sizes), Made.Site->At)
                                   : Run.untracked(Made.Site, "has a type that is not known")}});
  }

  const Value *distribute() {
    const auto *Threads = dyn_cast_or_null<NumberValue>(templateArgument(0));
    if (!Threads || Made.Arguments.size() != 1)
      return nullptr;
    using enum ir::Operator;
    auto Apply = [&](ir::Operator How, const Value *Left, const Value *Right) {
      return Run.applyBinary(How, Left, Right, Made.Site);
    };
    const Value *Sum = Apply(Add, Make.convert(argument(0), IntType), Threads);
    const Value *Blocks = Apply(Div, Apply(Sub, Sum, Make.integer(1)), Threads);
    return Make.stamp(config({{GridKey, Make.dim3(Blocks)}, {BlockKey, Make.dim3({Threads})}}),
                      Made.Site->At);
  }

  const Value *sharedMemory() {
    auto IsTag = [](const ir::Node *Each) {
      return Each->Type->Enum && Each->Type->Enum->Name == "non_portable_t";
    };
    bool HasTag = !Made.Written.empty() && IsTag(Made.Written.back());
    size_t Counts = Made.Arguments.size() - HasTag;
    const auto *Held = dyn_cast_or_null<TypeValue>(templateArgument(0));
    const ir::Type *Each = !Held ? nullptr : Counts ? Held->Is->Element : Held->Is;
    std::optional<int64_t> Size = Each && Counts < 2 ? *Each->Size : std::nullopt;
    const Value *Bytes = Size ? Make.integer(*Size, SizeType)
                              : Run.untracked(Made.Site, "is the size of a type that is not known");
    if (Size && Counts)
      Bytes =
          Run.applyBinary(ir::Operator::Mul, Make.convert(argument(0), SizeType), Bytes, Made.Site);
    return config(
        {{SharedKey, Make.stamp(Bytes, Made.Site->At)}, {NonPortable, Make.integer(HasTag)}});
  }

  /// Of two that set the same, the first holds.
  const Value *join() {
    Parts All;
    auto Add = [&](ArrayRef<RecordValue::Part> More) {
      for (const RecordValue::Part &Each : More)
        if (Each.first != IsConfig && !partIn(All, Each.first))
          All.push_back(Each);
      return !More.empty();
    };
    if (Made.Object && !Add(partsOf(Run.load(Made.Object))))
      return nullptr;
    for (auto [Argument, Written] : llvm::zip(Made.Arguments, Made.Written)) {
      StringRef Class = withoutCasts(Written)->Type->className();
      if (Class == "cooperative_launch")
        Add({{Cooperative, Make.integer(1)}});
      else if (Class != "launch_priority" && !Add(partsOf(Run.load(Argument))))
        return nullptr;
    }
    return config(All);
  }

  const Call &Made;
};

} // namespace

const Value *callLaunchConfig(Machine &Run, const Call &Made) {
  bool IsMeant = Made.Callee
                     ? isCccls(Made.Callee)
                     : Made.Candidates && llvm::any_of(Made.Candidates->Candidates, isCccls);
  return IsMeant && !Run.isInKernel() && Made.Written.size() == Made.Arguments.size()
             ? ConfigModel(Run, Made).call()
             : nullptr;
}

void applyLaunchConfig(Machine &Run, const Value *Config, const ir::Node *Written,
                       const ir::Type *KernelType, Launch &Into) {
  ArrayRef<RecordValue::Part> Set = partsOf(Config);
  auto Unknown = [&] { return Run.untracked(Written, "is a configuration that is not followed"); };
  auto Part = [&](const Key &Which) { return partIn(Set, Which) ? partIn(Set, Which) : Unknown(); };
  auto ShapeOf = [&](const Value *Sizes) {
    Shape Read = Run.recorder().shapeOf(Into, Sizes, Written);
    Read.Name.clear();
    return Read;
  };
  // A functor may have a configuration of its own, which fills in what this one leaves out.
  bool IsWhole = !Set.empty() && !(KernelType->Record && KernelType->Record->IsDefined &&
                                   KernelType->Record->Members["default_config"]);
  const Value *Blocks = IsWhole || partIn(Set, ClusterKey) ? Part(GridKey) : Unknown();
  if (const Value *Each = partIn(Set, ClusterKey)) {
    Into.Cluster = ShapeOf(Each);
    // The grid then counts clusters.
    llvm::SmallVector<const Value *, 3> Sizes;
    for (StringRef Axis : {"x", "y", "z"})
      Sizes.push_back(Run.applyBinary(
          ir::Operator::Mul, Run.Make.convert(Run.Make.part(Blocks, {Axis}), UnsignedType),
          Run.Make.convert(Run.Make.part(Each, {Axis}), UnsignedType), Written));
    Blocks = Run.Make.dim3(Sizes);
  }
  Into.Grid = ShapeOf(Blocks);
  Into.Block = ShapeOf(Part(BlockKey));
  Run.recorder().setShared(
      Into, IsWhole && !partIn(Set, SharedKey) ? Run.Make.zero() : Part(SharedKey), Written);
  Into.IsCooperative = partIn(Set, Cooperative) != nullptr;
  Into.HasUnknownAttributes = !IsWhole;
  if (const Value *MayExceed = partIn(Set, NonPortable)) {
    Into.SharedMode = Run.Make.truth(MayExceed)->is(0) ? SizeMode::Portable : SizeMode::NonPortable;
    Into.ModeIsInConfig = true;
  }
}

} // namespace launchlint
