#include "Analysis/Library/Launches.h"
#include "Analysis/Library/Runtime.h"
#include "Analysis/Recorder.h"
#include "Analysis/Refusals.h"
#include "Model/LaunchApi.h"

using namespace clang;

namespace launchlint {
namespace {

constexpr unsigned MaxAttributes = 8, MaxAttributeChoices = 32;
constexpr std::array<llvm::StringLiteral, 3> Axes = {"x", "y", "z"};

/// The argument as it is written, without the conversion to the launch's own variable.
const Expr *writtenIn(const Expr *Argument) {
  while (Argument) {
    const Expr *Inner = Argument->IgnoreImplicit();
    const auto *Construct = dyn_cast<CXXConstructExpr>(Inner);
    if (Construct && !isa<CXXTemporaryObjectExpr>(Construct) && Construct->getNumArgs() > 0 &&
        Construct->getParenOrBraceRange().isInvalid())
      Inner = Construct->getArg(0);
    if (Inner == Argument)
      break;
    Argument = Inner;
  }
  return Argument;
}

/// The variable in `block`, `plan.block` or `dim3(block)`.
StringRef variableIn(const Expr *Argument) {
  if (const auto *Cast = dyn_cast<ExplicitCastExpr>(Argument->IgnoreParens())) {
    const Expr *Operand = Cast->getSubExpr()->IgnoreImplicit();
    const auto *Construct = dyn_cast<CXXConstructExpr>(Operand);
    return variableIn(Construct && Construct->getNumArgs() > 0 ? Construct->getArg(0) : Operand);
  }
  return nameIn(Argument);
}

unsigned operandsOf(const Expr *Comma) {
  const auto *Binary = dyn_cast<BinaryOperator>(Comma->IgnoreParenImpCasts());
  return Binary && Binary->isCommaOp() ? operandsOf(Binary->getLHS()) + 1 : 1;
}

bool isStream(const Expr *Argument) {
  if (const auto *Broken = dyn_cast<RecoveryExpr>(Argument);
      Broken && Broken->subExpressions().size() == 1)
    Argument = Broken->subExpressions().front();
  return llvm::any_of(std::array{Argument->IgnoreParenImpCasts(), Argument->IgnoreParenCasts()},
                      [](const Expr *Form) {
                        StringRef Class = classNameOf(Form->getType());
                        return Class.ends_with("Stream") || (Form->getType()->isPointerType() &&
                                                             Class.contains_insensitive("stream"));
                      });
}

const FieldDecl *fieldOf(QualType Type, StringRef Name) {
  if (!Type.isNull() && !Type->getPointeeType().isNull())
    Type = Type->getPointeeType();
  const RecordDecl *Record = Type.isNull() ? nullptr : Type->getAsRecordDecl();
  if (Record)
    for (const FieldDecl *Field : Record->fields())
      if (nameOf(Field) == Name)
        return Field;
  return nullptr;
}

class LaunchReader : Extension {
public:
  using Extension::Extension;

  const Value *readChevrons(const Expr *Site, const ChevronSyntax &Syntax);
  const Value *readCall(const Call &Call, const LaunchApi &Api, SourceLocation At);
  void readNodeAttribute(const Call &Call);

private:
  void readStruct(Launch &Made, const Value *Struct, const Expr *Written);
  void readAttributes(Launch &Made, const Value *Struct, QualType Type, const Expr *Written);
  void readAttribute(Launch &Made, StringRef Name, const Value *Payload, const Term *IsUsed,
                     const Expr *Written);
  SizeMode modeOf(const Value *Given, const Term *IsUsed);
  Shape shapeOf(Launch &Of, const Value *Dimensions, const Expr *Argument);
  void setShared(Launch &Made, const Value *Bytes, const Expr *Written);
};

const Value *LaunchReader::readChevrons(const Expr *Site, const ChevronSyntax &Syntax) {
  Launch Made;
  auto ShapeIn = [&](const VarDecl *Slot) {
    const Expr *Written = Slot ? Slot->getInit() : nullptr;
    return shapeOf(Made,
                   Written ? Run.initialValue(Slot->getType(), Written) : Run.evaluate(nullptr),
                   Written);
  };
  Made.Grid = ShapeIn(Syntax.Grid);
  Made.Block = ShapeIn(Syntax.Block);
  const Expr *Bytes = Syntax.Shared ? Syntax.Shared->getInit() : nullptr;
  setShared(Made, Syntax.Shared ? Run.valueOf(Bytes) : Make.zero(), Bytes);

  const Value *Kernel = nullptr;
  const auto *Overloads =
      Syntax.Kernel ? dyn_cast<OverloadExpr>(Syntax.Kernel->IgnoreParens()) : nullptr;
  if (Overloads && Syntax.Call &&
      llvm::none_of(Syntax.Call->Arguments, llvm::IsaPred<PackExpansionExpr>))
    Kernel = Run.chooseOverload(Overloads, Syntax.Call->Arguments.size());
  else
    Kernel = Run.valueOf(Syntax.Kernel);
  // The defaults of the template's parameters are not what the lost arguments said.
  if (const auto *Function = dyn_cast<FunctionValue>(Kernel);
      Function && Function->Bindings && Syntax.LacksTemplateArguments) {
    FunctionValue *Unbound = Make.make(*Function);
    Unbound->Bindings = &Run.makeFrame();
    Kernel = Unbound;
  }
  if (Syntax.Kernel)
    Made.KernelName = nameIn(Syntax.Kernel);
  llvm::SmallVector<const Value *> Arguments;
  if (Syntax.Call)
    for (const Expr *Argument : Syntax.Call->Arguments)
      Arguments.push_back(Run.valueOf(Argument));
  Run.Record->launch(std::move(Made), Kernel, Arguments, Site, Syntax.At);
  return Make.zero();
}

const Value *LaunchReader::readCall(const Call &Call, const LaunchApi &Api, SourceLocation At) {
  auto Has = [&](int Position) {
    return Position >= 0 && size_t(Position) < Call.Arguments.size();
  };
  auto Argument = [&](int Position) {
    return Has(Position) ? Run.load(Call.Arguments[Position]) : Run.evaluate(nullptr);
  };
  auto Written = [&](int Position) { return Has(Position) ? Call.Written[Position] : nullptr; };
  Launch Made{.IsCooperative = Api.IsCooperative,
              .IsGraphNode = Api.fillsGraphNode(),
              .IsDriverCall = Api.IsDriverCall};
  int First = Api.Configuration;
  const Value *Kernel = Argument(Api.Kernel), *Array = Argument(Api.ArgumentArray);
  if (Api.Form == LaunchApi::Struct) {
    const Value *Struct = Store.load(Store.dereference(Argument(First)));
    readStruct(Made, Struct, Written(First));
    if (Api.fillsGraphNode()) {
      Kernel = Make.part(Struct, {"func"});
      Array = Make.part(Struct, {"kernelParams"});
    }
  } else {
    auto ShapeAt = [&](int Position) {
      const Value *Given = Argument(Position);
      if (Api.Form == LaunchApi::SixNumbers)
        Given = Make.dim3({Given, Argument(Position + 1), Argument(Position + 2)});
      return shapeOf(Made, isa<NumberValue>(Given) ? Make.dim3(Given) : Given, Written(Position));
    };
    Made.Grid = ShapeAt(First);
    Made.Block = ShapeAt(First + (Api.Form == LaunchApi::SixNumbers ? 3 : 1));
    setShared(Made, Has(Api.Shared) ? Argument(Api.Shared) : Make.zero(), Written(Api.Shared));
  }

  llvm::SmallVector<const Value *> Arguments;
  for (int Position = Api.FirstArgument; Has(Position); ++Position)
    Arguments.push_back(Argument(Position));
  if (const auto *Known = dyn_cast<FunctionValue>(Kernel); Known && isa<PointerValue>(Array))
    for (unsigned Position = 0; Position < Known->Declaration->getNumParams(); ++Position) {
      const Value *Slot = Store.load(Store.dereference(Array, Make.index(Position).Index));
      Arguments.push_back(isa<PointerValue>(Slot) ? Store.load(Store.dereference(Slot)) : Slot);
    }
  if (const Expr *Named = Written(Api.Kernel))
    Made.KernelName = nameIn(Named->IgnoreParenCasts());
  size_t Before = Run.Found.Launches.size(), Pending = Run.Errors->pending();
  Run.Record->launch(std::move(Made), Kernel, Arguments, Call.Site, At);
  if (Api.Name.ends_with("AddKernelNode"))
    Store.store(Store.dereference(Argument(0)), Run.Record->nodeOfLaunches(Before));
  return Run.Errors->statusSince(Pending);
}

void LaunchReader::readStruct(Launch &Made, const Value *Struct, const Expr *Written) {
  QualType Type = Written ? Written->getType() : QualType();
  auto Field = [&](const Twine &Name) { return Make.part(Struct, {Make.keepText(Name)}); };
  auto ShapeIn = [&](StringRef Name) {
    Shape Read = shapeOf(Made,
                         Made.IsDriverCall
                             ? Make.dim3({Field(Name + "X"), Field(Name + "Y"), Field(Name + "Z")})
                             : Field(Name),
                         Written);
    Read.Name.clear();
    return Read;
  };
  Made.Grid = ShapeIn("gridDim");
  Made.Block = ShapeIn("blockDim");
  StringRef Shared = fieldOf(Type, "sharedMemBytes") ? "sharedMemBytes" : "dynamicSmemBytes";
  setShared(Made, fieldOf(Type, Shared) ? Field(Shared) : Run.evaluate(nullptr), Written);
  if (const FieldDecl *Attributes = fieldOf(Type, "attrs"))
    readAttributes(Made, Struct, Attributes->getType(), Written);
}

void LaunchReader::readAttributes(Launch &Made, const Value *Struct, QualType Type,
                                  const Expr *Written) {
  const FieldDecl *Id = fieldOf(Type, "id");
  const Term *Count = Make.term(Make.part(Struct, {"numAttrs"}), LongType);
  // The list is null only on paths that give it no length.
  const Value *List = Make.map(Make.part(Struct, {"attrs"}), [&](const Value *Each) {
    return isa<ZeroValue>(Each) ? Make.uninitialised("attrs") : Each;
  });
  for (unsigned Position = 0;; ++Position) {
    const Term *IsUsed = Terms.above(Count, Position);
    if (IsUsed->is(0))
      return;
    if (!Id || Position == MaxAttributes || IsUsed->dependsOnOpaque()) {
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
        readAttribute(Made, enumeratorName(Run, Make.number(Which), Id->getType(), nullptr),
                      Payload, When, Written);
      }
    }
  }
}

void LaunchReader::readAttribute(Launch &Made, StringRef Name, const Value *Payload,
                                 const Term *IsUsed, const Expr *Written) {
  if (Name.ends_with("attributeclusterdimension")) {
    Shape Cluster = shapeOf(Made, Make.part(Payload, {"clusterDim"}), Written);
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
  const Expr *Which = Call.Written[1];
  std::string Name = enumeratorName(Run, Run.load(Call.Arguments[1]), Which->getType(), Which);
  const Value *Payload = Store.load(Store.dereference(Run.load(Call.Arguments[2])));
  if (!Run.isRecording())
    return;
  const Term *Here = Store.Now.Reached->Whole;
  for (Launch &Made : Run.Record->launchesOfNode(Run.load(Call.Arguments[0])))
    readAttribute(Made, Name, Payload, Here == Made.Reached ? Terms.truth(true) : Here, Call.Site);
}

Shape LaunchReader::shapeOf(Launch &Of, const Value *Dimensions, const Expr *Argument) {
  Shape Made;
  if (const Expr *Written = writtenIn(Argument)) {
    Made.Where = Code.Places.locate(Written->getSourceRange());
    Made.Name = variableIn(Written);
  }
  for (unsigned D = 0; D < 3; ++D) {
    const Value *Dimension = Make.part(Dimensions, {Axes[D]});
    Made.Dim[D] = Make.term(Dimension, UnsignedType);
    Run.Record->addOrigin(Of, Made.Dim[D], Dimension);
    const auto *Known = dyn_cast<NumberValue>(Dimension);
    if (!Known)
      continue;
    Made.SetAt[D] = Code.Places.locate(Known->SetAt);
    Made.Dividend[D] = Known->Dividend;
    if (D == 0)
      Made.Divisor = Known->Divisor;
    if (Known->Comma && D == 0) {
      Made.Comma = Code.Places.locate(Known->Comma->getSourceRange());
      Made.CommaOperands = operandsOf(Known->Comma);
      Made.CommaIsEditable = Known->Comma->getBeginLoc().isFileID();
    }
  }
  return Made;
}

void LaunchReader::setShared(Launch &Made, const Value *Bytes, const Expr *Written) {
  Made.StreamInSharedSlot = Written && isStream(Written);
  Made.Shared = Make.term(Made.StreamInSharedSlot ? Run.evaluate(nullptr) : Bytes, SizeType);
  if (!Made.Shared->is(0))
    Run.Record->addOrigin(Made, Made.Shared, Bytes);
  if (Written)
    Made.SharedWhere = Code.Places.locate(Written->getSourceRange());
  if (const auto *Known = dyn_cast<NumberValue>(Bytes))
    Made.SharedSetAt = Code.Places.locate(Known->SetAt);
}

} // namespace

const Value *evaluateChevrons(Evaluator &Run, const Expr *Site, const ChevronSyntax &Syntax) {
  return LaunchReader(Run).readChevrons(Site, Syntax);
}

const Value *setNodeAttribute(Evaluator &Run, const Call &Made) {
  LaunchReader(Run).readNodeAttribute(Made);
  return runtimeStatus(Run.Make);
}

const Value *callLaunchApi(Evaluator &Run, const Call &Made, const LaunchApi &Api,
                           SourceLocation At) {
  return LaunchReader(Run).readCall(Made, Api, At);
}

} // namespace launchlint
