#include "Library/Launches.h"
#include "Interpret/Recorder.h"
#include "Interpret/Refusals.h"
#include "Library/Cccl.h"
#include "Library/Runtime.h"
#include "Model/LaunchApi.h"
#include "Model/LauncherRow.h"

namespace launchlint {
namespace {

constexpr unsigned MaxAttributes = 8, MaxAttributeChoices = 32;

const ir::Field *fieldOf(const ir::Type *Type, StringRef Name) {
  if (const ir::Class *Record = (Type->Pointee ? Type->Pointee : Type)->Record)
    for (const ir::Field *Field : *Record->Fields)
      if (Field->Name == Name)
        return Field;
  return nullptr;
}

class LaunchReader : LibraryModel {
public:
  using LibraryModel::LibraryModel;

  const Value *readCall(const Call &Call, const LaunchApi &Api);
  const Value *readLauncher(const Call &Call);
  void readNodeAttribute(const Call &Call);

private:
  const Value *record(Launch Made, const Value *Kernel, ArrayRef<const Value *> Arguments,
                      const Call &Call);
  const Value *kernelNodeIn(const Value *Node, const ir::Type *Type);
  void readStruct(Launch &Made, const Value *Struct, const ir::Node *Written, StringRef Shared);
  void readAttributes(Launch &Made, const Value *Struct, const ir::Type *Type,
                      const ir::Node *Written);
  void readAttribute(Launch &Made, StringRef Name, const Value *Payload, const Term *IsUsed,
                     const ir::Node *Written);
  SizeMode modeOf(const Value *Given, const Term *IsUsed);
};

const Value *LaunchReader::readCall(const Call &Call, const LaunchApi &Api) {
  auto Has = [&](int Position) {
    return Position >= 0 && size_t(Position) < Call.Arguments.size();
  };
  auto Argument = [&](int Position) {
    return Has(Position) ? Run.load(Call.Arguments[Position]) : Make.unparsed();
  };
  auto Written = [&](int Position) { return Has(Position) ? Call.Written[Position] : nullptr; };
  Launch Made{.IsCooperative = Api.IsCooperative,
              .IsGraphNode = Api.fillsGraphNode(),
              .IsDriverCall = Api.IsDriverCall};
  int First = Api.Configuration;
  const Value *Kernel = Argument(Api.Kernel), *Array = Argument(Api.ArgumentArray);
  if (Api.Form == LaunchApi::AnyNode)
    First = std::max(First, int(Call.Arguments.size()) - 1);
  if (Api.Form == LaunchApi::Struct || Api.Form == LaunchApi::AnyNode) {
    const Value *Struct = Store.load(Store.dereference(Argument(First)));
    const ir::Type *Type = Has(First) ? Written(First)->Type : &ir::NoType;
    StringRef Shared = fieldOf(Type, "dynamicSmemBytes") ? "dynamicSmemBytes"
                       : fieldOf(Type, "sharedMemBytes") || Api.Form == LaunchApi::AnyNode
                           ? "sharedMemBytes"
                           : "";
    if (Api.Form == LaunchApi::AnyNode)
      Struct = kernelNodeIn(Struct, Type);
    if (!Struct) {
      for (const Value *Each : Call.Arguments)
        Store.overwrite(Run.load(Each), "is set by the runtime");
      return Make.status();
    }
    readStruct(Made, Struct, Written(First), Shared);
    if (Api.fillsGraphNode()) {
      Kernel = Make.part(Struct, {"func"});
      Array = Make.part(Struct, {"kernelParams"});
    }
  } else {
    auto ShapeAt = [&](int Position) {
      const Value *Given = Argument(Position);
      if (Api.Form == LaunchApi::SixNumbers)
        Given = Make.dim3({Given, Argument(Position + 1), Argument(Position + 2)});
      return Run.recorder().shapeOf(Made, isa<NumberValue>(Given) ? Make.dim3(Given) : Given,
                                    Written(Position));
    };
    Made.Grid = ShapeAt(First);
    Made.Block = ShapeAt(First + (Api.Form == LaunchApi::SixNumbers ? 3 : 1));
    Run.recorder().setShared(Made, Has(Api.Shared) ? Argument(Api.Shared) : Make.zero(),
                             Written(Api.Shared));
  }

  llvm::SmallVector<const Value *> Arguments;
  for (int Position = Api.FirstArgument; Has(Position); ++Position)
    Arguments.push_back(Argument(Position));
  if (const auto *Known = dyn_cast<FunctionValue>(Kernel); Known && isa<PointerValue>(Array))
    for (unsigned Position = 0; Position < Known->Declaration->Arity; ++Position) {
      const Value *Slot = Store.load(Store.dereference(Array, Make.index(Position).Index));
      Arguments.push_back(isa<PointerValue>(Slot) ? Store.load(Store.dereference(Slot)) : Slot);
    }
  if (const ir::Node *Named = Written(Api.Kernel))
    Made.KernelName = nameIn(withoutCasts(Named));
  size_t Before = Run.recorder().launchCount();
  const Value *Status = record(std::move(Made), Kernel, Arguments, Call);
  if (Api.Name.contains("GraphAdd")) {
    const Value *Node = Make.unknown(Symbol::Unseen, "a graph node", "is made by the runtime");
    Run.recorder().fillNode(Node, Before);
    Store.store(Store.dereference(Argument(0)), Node);
  } else if (Api.fillsGraphNode() && !Api.Name.contains("GraphExec")) {
    Run.recorder().fillNode(Argument(0), Before);
  }
  return Status;
}

const Value *LaunchReader::readLauncher(const Call &Call) {
  using namespace launcher_call;
  auto Argument = [&](Position Which) { return Run.load(Call.Arguments[Which]); };
  auto Has = [&](Trait Which) { return (Call.Site->Value & Which) != 0; };
  const ir::Node *Named = Call.Written[launcher_call::Kernel];
  Launch Made{.KernelName = nameIn(withoutCasts(Named)).str(), .IsCooperative = Has(IsCooperative)};
  if (Has(TakesConfig)) {
    applyLaunchConfig(Run, Argument(Grid), Call.Written[Grid], Named->Type, Made);
  } else {
    Made.Grid = Run.recorder().shapeOf(Made, Argument(Grid), Call.Written[Grid]);
    Made.Block = Run.recorder().shapeOf(Made, Argument(Block), Call.Written[Block]);
    Run.recorder().setShared(Made, Argument(Shared), Call.Written[Shared]);
    Made.HasUnknownAttributes = !Has(LeavesOptIn);
  }
  if (!Call.Written[Cluster]->IsDefault) {
    Made.Cluster = Run.recorder().shapeOf(Made, Argument(Cluster), Call.Written[Cluster]);
    Made.ClusterMode = SizeMode::NonPortable;
  }
  llvm::SmallVector<const Value *> Arguments;
  for (const Value *Each : llvm::drop_begin(Call.Arguments, FirstArgument))
    Arguments.push_back(Run.load(Each));
  const Value *Status = record(std::move(Made), Argument(launcher_call::Kernel), Arguments, Call);
  Run.refusals().noteMayThrow(Make.term(Status, UnsignedType));
  return Status;
}

const Value *LaunchReader::record(Launch Made, const Value *Kernel,
                                  ArrayRef<const Value *> Arguments, const Call &Call) {
  size_t Pending = Run.refusals().pending();
  Run.recorder().launch(std::move(Made), Kernel, Arguments, Call.Site->refers<ir::Site>());
  return Run.refusals().statusSince(Pending, Call.Site);
}

/// Null unless the node is known to run a kernel.
const Value *LaunchReader::kernelNodeIn(const Value *Node, const ir::Type *Type) {
  const auto *Kind = dyn_cast<NumberValue>(Make.part(Node, {"type"}));
  if (Kind && Kind->Is->isConstant() && !Kind->Is->is(0))
    return nullptr;
  if (const ir::Field *Union = fieldOf(Type, ""))
    Node = Make.part(Node, Make.keyOf(Union));
  const Value *Parameters = Make.part(Node, {"kernel"});
  bool IsSure = Kind && Kind->Is->is(0) && isa<RecordValue>(Parameters);
  return IsSure || isa<FunctionValue>(Make.part(Parameters, {"func"})) ? Parameters : nullptr;
}

void LaunchReader::readStruct(Launch &Made, const Value *Struct, const ir::Node *Written,
                              StringRef Shared) {
  const ir::Type *Type = Written ? Written->Type : &ir::NoType;
  auto Field = [&](const llvm::Twine &Name) { return Make.part(Struct, {Make.keepText(Name)}); };
  auto ShapeIn = [&](StringRef Name) {
    Shape Read = Run.recorder().shapeOf(
        Made,
        Made.IsDriverCall ? Make.dim3({Field(Name + "X"), Field(Name + "Y"), Field(Name + "Z")})
                          : Field(Name),
        Written);
    Read.Name.clear();
    return Read;
  };
  Made.Grid = ShapeIn("gridDim");
  Made.Block = ShapeIn("blockDim");
  Run.recorder().setShared(Made, Shared.empty() ? Make.unparsed() : Field(Shared), Written);
  if (const ir::Field *Attributes = fieldOf(Type, "attrs"))
    readAttributes(Made, Struct, Attributes->Type, Written);
}

void LaunchReader::readAttributes(Launch &Made, const Value *Struct, const ir::Type *Type,
                                  const ir::Node *Written) {
  const ir::Field *Id = fieldOf(Type, "id");
  const Term *Count = Make.term(Make.part(Struct, {"numAttrs"}), LongType);
  // The list is null only on paths that give it no length.
  const Value *List = Make.map(Make.part(Struct, {"attrs"}), [&](const Value *Each) {
    return isa<ZeroValue>(Each) ? Make.uninitialised("attrs") : Each;
  });
  for (unsigned Position = 0;; ++Position) {
    const Term *IsUsed = Terms.above(Count, Position);
    if (IsUsed->is(0))
      return;
    if (!Id || Position == MaxAttributes) {
      Made.HasUnknownAttributes = true;
      return;
    }
    const Value *Attribute = Store.load(Store.dereference(List, Make.index(Position).Index));
    const Value *Payload = Make.part(Attribute, {fieldOf(Type, "val") ? "val" : "value"});
    // Which attribute it is may depend on the path.
    llvm::SmallVector<std::pair<const Term *, const Term *>> Choices = {
        {Make.term(Make.part(Attribute, {"id"}), UnsignedType), IsUsed}};
    for (unsigned Steps = 0; !Choices.empty(); ++Steps) {
      auto [Which, When] = Choices.pop_back_val();
      if (Which->Operation == Op::Select && Steps < MaxAttributeChoices) {
        Choices.emplace_back(Which->operand(1), Terms.both(When, Which->operand(0)));
        Choices.emplace_back(Which->operand(2), Terms.both(When, Terms.negate(Which->operand(0))));
      } else if (!When->is(0)) {
        readAttribute(Made, enumeratorName(Make.number(Which), Id->Type, nullptr), Payload, When,
                      Written);
      }
    }
  }
}

void LaunchReader::readAttribute(Launch &Made, StringRef Name, const Value *Payload,
                                 const Term *IsUsed, const ir::Node *Written) {
  if (Name.ends_with("attributeclusterdimension")) {
    Shape Cluster = Run.recorder().shapeOf(Made, Make.part(Payload, {"clusterDim"}), Written);
    for (unsigned D = 0; D < 3; ++D)
      Cluster.Dim[D] =
          Terms.select(IsUsed, Cluster.Dim[D],
                       Made.Cluster ? Made.Cluster->Dim[D] : Terms.constant(0, UnsignedType));
    Made.Cluster = std::move(Cluster);
  } else if (Name.ends_with("attributecooperative")) {
    Made.IsCooperative = IsUsed->is(1) && Make.truth(Make.part(Payload, {"cooperative"}))->is(1);
  } else if (Name.ends_with("attributesharedmemorymode")) {
    Made.SharedMode = modeOf(Make.part(Payload, {"sharedMemoryMode"}), IsUsed);
  } else if (Name.ends_with("attributeportableclustersizemode")) {
    Made.ClusterMode = modeOf(Make.part(Payload, {"portableClusterSizeMode"}), IsUsed);
  } else {
    Made.HasUnknownAttributes |= Name.empty();
  }
}

SizeMode LaunchReader::modeOf(const Value *Given, const Term *IsUsed) {
  return sizeModeOf(Terms.select(IsUsed, Make.term(Given, IntType), Terms.constant(0, IntType)));
}

void LaunchReader::readNodeAttribute(const Call &Call) {
  const ir::Node *Which = Call.Written[1];
  std::string Name = enumeratorName(Run.load(Call.Arguments[1]), Which->Type, Which);
  const Value *Payload = Store.load(Store.dereference(Run.load(Call.Arguments[2])));
  if (!Run.isRecording())
    return;
  const Term *Here = Store.Now.Reached->Whole;
  for (Launch &Made : Run.recorder().launchesOfNode(Run.load(Call.Arguments[0])))
    readAttribute(Made, Name, Payload, Here == Made.Reached ? Terms.truth(true) : Here, Call.Site);
}

} // namespace

const Value *setNodeAttribute(Machine &Run, const Call &Made) {
  LaunchReader(Run).readNodeAttribute(Made);
  return Run.Make.status();
}

const Value *callLaunchApi(Machine &Run, const Call &Made) {
  if (Made.Name == launcher_call::Name)
    return LaunchReader(Run).readLauncher(Made);
  if (const LaunchApi *Api = findLaunchApi(Made.Name))
    return LaunchReader(Run).readCall(Made, *Api);
  // A library's own code leads to the launch.
  Run.refusals().noteSequel(Made.Site);
  FunctionValue *Callee = Run.Make.make<FunctionValue>();
  Callee->Declaration = calleeOf(Made.Site);
  return Callee->Declaration ? Run.callValue(Made, Callee)
                             : Run.untracked(Made.Site, "is a call that is not understood");
}

} // namespace launchlint
