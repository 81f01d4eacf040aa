#include "Analysis/Budgets.h"
#include "Analysis/Evaluator.h"
#include "Analysis/KernelNames.h"
#include "Model/LaunchApi.h"

using namespace clang;

namespace launchlint {
namespace {

constexpr unsigned MaxCallerNotes = 6, MaxAttributes = 8, LongestName = 72;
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

bool isWithin(const Guard *Inner, const Guard *Outer) {
  while (Inner->Depth > Outer->Depth)
    Inner = Inner->Outer;
  return Inner == Outer;
}

} // namespace

const Value *Evaluator::evaluateChevrons(const Expr *Site, const ChevronSyntax &Syntax) {
  Launch Made;
  auto ShapeIn = [&](const VarDecl *Slot) {
    const Expr *Written = Slot ? Slot->getInit() : nullptr;
    return shapeOf(Written ? initialValue(Slot->getType(), Written) : evaluate(nullptr), Written);
  };
  Made.Grid = ShapeIn(Syntax.Grid);
  Made.Block = ShapeIn(Syntax.Block);
  const Expr *Bytes = Syntax.Shared ? Syntax.Shared->getInit() : nullptr;
  setShared(Made, Syntax.Shared ? valueOf(Bytes) : Make.zero(), Bytes);

  const Value *Kernel = nullptr;
  const auto *Overloads =
      Syntax.Kernel ? dyn_cast<OverloadExpr>(Syntax.Kernel->IgnoreParens()) : nullptr;
  if (Overloads && Syntax.Call &&
      llvm::none_of(Syntax.Call->Arguments, llvm::IsaPred<PackExpansionExpr>))
    Kernel = chooseOverload(Overloads, Syntax.Call->Arguments.size());
  else
    Kernel = valueOf(Syntax.Kernel);
  // The defaults of the template's parameters are not what the lost arguments said.
  if (const auto *Function = dyn_cast<FunctionValue>(Kernel);
      Function && Function->Bindings && Syntax.LacksTemplateArguments) {
    FunctionValue *Unbound = Make.make(*Function);
    Unbound->Bindings = &makeFrame();
    Kernel = Unbound;
  }
  if (Syntax.Kernel)
    Made.KernelName = nameIn(Syntax.Kernel);
  llvm::SmallVector<const Value *> Arguments;
  if (Syntax.Call)
    for (const Expr *Argument : Syntax.Call->Arguments)
      Arguments.push_back(valueOf(Argument));
  record(std::move(Made), Kernel, Arguments, Site, Syntax.At);
  return Make.zero();
}

const Value *Evaluator::callLaunchApi(const Call &Call, const LaunchApi &Api, SourceLocation At) {
  auto Has = [&](int Position) {
    return Position >= 0 && size_t(Position) < Call.Arguments.size();
  };
  auto Argument = [&](int Position) {
    return Has(Position) ? load(Call.Arguments[Position]) : evaluate(nullptr);
  };
  auto Written = [&](int Position) { return Has(Position) ? Call.Written[Position] : nullptr; };
  Launch Made{.IsCooperative = Api.IsCooperative, .IsDriverCall = Api.IsDriverCall};
  int First = Api.Configuration;
  const Value *Kernel = Argument(Api.Kernel), *Array = Argument(Api.ArgumentArray);
  if (Api.Form == LaunchApi::Struct) {
    const Value *Struct = Store.load(Store.dereference(Argument(First)));
    readLaunchStruct(Made, Struct, Written(First));
    if (Api.Kernel == LaunchApi::None) {
      Kernel = Make.part(Struct, {"func"});
      Array = Make.part(Struct, {"kernelParams"});
    }
  } else {
    auto ShapeAt = [&](int Position) {
      const Value *Given = Argument(Position);
      if (Api.Form == LaunchApi::SixNumbers)
        Given = Make.dim3({Given, Argument(Position + 1), Argument(Position + 2)});
      return shapeOf(isa<NumberValue>(Given) ? Make.dim3(Given) : Given, Written(Position));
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
  record(std::move(Made), Kernel, Arguments, Call.Site, At);
  return status();
}

void Evaluator::readLaunchStruct(Launch &Made, const Value *Struct, const Expr *Written) {
  QualType Type = Written ? Written->getType() : QualType();
  auto Field = [&](const Twine &Name) { return Make.part(Struct, {Make.keepText(Name)}); };
  auto ShapeIn = [&](StringRef Name) {
    Shape Read = shapeOf(Made.IsDriverCall
                             ? Make.dim3({Field(Name + "X"), Field(Name + "Y"), Field(Name + "Z")})
                             : Field(Name),
                         Written);
    Read.Name.clear();
    return Read;
  };
  Made.Grid = ShapeIn("gridDim");
  Made.Block = ShapeIn("blockDim");
  StringRef Shared = fieldOf(Type, "sharedMemBytes") ? "sharedMemBytes" : "dynamicSmemBytes";
  setShared(Made, fieldOf(Type, Shared) ? Field(Shared) : evaluate(nullptr), Written);
  if (const FieldDecl *Attributes = fieldOf(Type, "attrs"))
    readLaunchAttributes(Made, Struct, Attributes->getType(), Written);
}

void Evaluator::readLaunchAttributes(Launch &Made, const Value *Struct, QualType Type,
                                     const Expr *Written) {
  const FieldDecl *Id = fieldOf(Type, "id");
  const Term *Count = Make.term(Make.part(Struct, {"numAttrs"}), LongType);
  // The list is null only on paths that give it no length.
  const Value *List = Make.map(Make.part(Struct, {"attrs"}), [&](const Value *Each) {
    return isa<ZeroValue>(Each) ? Make.uninitialised("attrs") : Each;
  });
  for (unsigned Position = 0; Id && Position < MaxAttributes; ++Position) {
    const Term *IsUsed = Terms.above(Count, Position);
    if (IsUsed->is(0) || IsUsed->dependsOnLost())
      return;
    const Value *Attribute = Store.load(Store.dereference(List, Make.index(Position).Index));
    const Value *Payload = Make.part(Attribute, {fieldOf(Type, "val") ? "val" : "value"});
    std::string Name = enumeratorName(Make.part(Attribute, {"id"}), Id->getType(), nullptr);
    if (StringRef(Name).ends_with("attributeclusterdimension")) {
      Made.Cluster = shapeOf(Make.part(Payload, {"clusterDim"}), Written);
      for (const Term *&Size : Made.Cluster->Dim)
        Size = Terms.select(IsUsed, Size, Terms.constant(0, UnsignedType));
    } else if (StringRef(Name).ends_with("attributecooperative")) {
      Made.IsCooperative = IsUsed->is(1) && Make.truth(Make.part(Payload, {"cooperative"}))->is(1);
    }
  }
}

std::vector<const Term *> Evaluator::numbersPassed(const Value *Kernel,
                                                   ArrayRef<const Value *> Arguments) {
  std::vector<const Term *> Numbers;
  for (const Value *Argument : Arguments) {
    std::optional<NumberType> Type = Make.typeOf(Argument);
    Numbers.push_back(Type ? Make.term(Argument, *Type) : nullptr);
  }
  const auto *Function = dyn_cast<FunctionValue>(Kernel);
  const FunctionDecl *Definition = Function ? definitionOf(Function->Declaration) : nullptr;
  if (!Definition)
    return Numbers;
  if (Definition->getNumParams() != Arguments.size()) {
    Numbers.resize(std::min<size_t>(Numbers.size(), Definition->getNumParams()));
    return Numbers;
  }
  for (auto [Parameter, Argument] : llvm::zip(Definition->parameters(), Arguments))
    for (const FieldDecl *Field : sizeFieldsOf(Parameter)) {
      std::optional<NumberType> Type = numberTypeOf(Field->getType());
      Numbers.push_back(Type ? Make.term(Make.part(Argument, keyOf(Field)), *Type) : nullptr);
    }
  return Numbers;
}

Shape Evaluator::shapeOf(const Value *Dimensions, const Expr *Argument) {
  Shape Made;
  if (const Expr *Written = writtenIn(Argument)) {
    Made.Where = Code.Places.locate(Written->getSourceRange());
    Made.Name = variableIn(Written);
  }
  for (unsigned D = 0; D < 3; ++D) {
    const Value *Dimension = Make.part(Dimensions, {Axes[D]});
    Made.Dim[D] = Make.term(Dimension, UnsignedType);
    const auto *Known = dyn_cast<NumberValue>(Dimension);
    if (!Known)
      continue;
    Made.SetAt[D] = Code.Places.locate(Known->SetAt);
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

void Evaluator::setShared(Launch &Made, const Value *Bytes, const Expr *Written) {
  Made.StreamInSharedSlot = Written && isStream(Written);
  Made.Shared = Make.term(Made.StreamInSharedSlot ? evaluate(nullptr) : Bytes, SizeType);
  if (Written)
    Made.SharedWhere = Code.Places.locate(Written->getSourceRange());
  if (const auto *Known = dyn_cast<NumberValue>(Bytes))
    Made.SharedSetAt = Code.Places.locate(Known->SetAt);
}

std::string Evaluator::kernelKey(const Value *Kernel) {
  const auto *Function = dyn_cast<FunctionValue>(Kernel);
  if (!Function || !isKernel(Function->Declaration))
    return "";
  std::string Key = keyOfKernel(*Function);
  Found.Kernels.try_emplace(Key, Function);
  return Key;
}

void Evaluator::record(Launch Made, const Value *Kernel, ArrayRef<const Value *> Arguments,
                       const Expr *Site, SourceLocation At) {
  ++Effects;
  // The kernel may write what it is pointed to. A lambda that it gets holds only copies.
  for (const Value *Argument : Arguments)
    if (!isa<ClosureValue, FunctionValue>(Argument))
      Store.forget(Argument, Symbol::Untracked, "may be written by a kernel");
  if (InKernel || !isRecording())
    return;
  Made.Where = Code.Places.launchPlace(Site->getBeginLoc(), At);
  Made.Spelled = Code.Places.spelled(At);
  forEachAlternative(Kernel, [&](const Value *Each) {
    Launch One = Made;
    One.KernelKey = kernelKey(Each);
    One.Arguments = numbersPassed(Each, Arguments);
    recordOne(std::move(One), At);
    return Make.zero();
  });
}

void Evaluator::recordOne(Launch Made, SourceLocation At) {
  llvm::SmallVector<const Term *, 12> Sizes{Made.Shared};
  for (const Shape *Each : {&Made.Grid, &Made.Block, Made.Cluster ? &*Made.Cluster : &Made.Grid})
    llvm::append_range(Sizes, Each->Dim);
  if (!Frozen.empty())
    for (const Term *Part : symbolsIn(Sizes))
      if (auto Kept = Frozen.find(Part); Kept != Frozen.end())
        Made.Frozen = Kept->second;
  for (auto Slot = KernelSettings.lower_bound({Made.KernelKey, Setting()});
       Slot != KernelSettings.end() && Slot->first.first == Made.KernelKey; ++Slot) {
    const auto *Set = dyn_cast<NumberValue>(Store.load(Slot->second));
    if (!Set || Set->Is->dependsOnLost())
      continue;
    Setting What = Slot->first.second;
    Made.Settings[What] = {What, Made.KernelKey, Set->Is, nullptr, Code.Places.locate(Set->SetAt)};
    Sizes.push_back(Set->Is);
  }

  // The same launch again, under a narrower condition, says nothing new.
  std::vector<const void *> Identity(Sizes.begin(), Sizes.end());
  Identity.push_back(At.getPtrEncoding());
  const Guard *&Earlier = Recorded[{Made.KernelKey, Identity}];
  if (Earlier && isWithin(Store.Now.Reached, Earlier))
    return;
  Earlier = Store.Now.Reached;
  Made.Reached = Earlier->Whole;
  Made.Callers = callers();
  // With no input in sight, the source decides every value, and so every test that was lost.
  Made.IsDormant = Earlier->MayNeverPass || (!Make.HasInputs && Earlier->Whole->dependsOnLost());
  Found.Launches.push_back(std::move(Made));
  Found.Sites.push_back(At);
  if (!LoopLimit && Found.Launches.size() < budget::RewardedLaunches)
    StepLimit += budget::StepsPerLaunch;
}

std::vector<Note> Evaluator::callers() const {
  llvm::SmallVector<const Frame *> Chain;
  // A lambda is called close to where it is written, which needs no note.
  for (const Frame *Open = Current; Open; Open = Open->Caller)
    if (!nameOf(Open->Function).empty())
      Chain.push_back(Open);
  // The outermost calls usually hold the value, so a long chain loses its middle.
  if (Chain.size() > MaxCallerNotes)
    Chain.erase(Chain.begin() + MaxCallerNotes - 2, Chain.end() - 2);

  std::vector<Note> Notes;
  for (const Frame *Open : Chain) {
    std::string Name = displayName(Open->Function, Open->Enclosing);
    Name = "'" + (Name.size() > LongestName ? nameOf(Open->Function).str() + "<...>" : Name) + "'";
    if (Open->CalledAt)
      Notes.push_back(
          {Code.Places.locate(Open->CalledAt->getBeginLoc()), Name + " is called here"});
    else if (SourceLocation Point = Open->Function->getPointOfInstantiation(); Point.isValid())
      Notes.push_back({Code.Places.locate(Point), Name + " is instantiated here"});
  }
  return Notes;
}

} // namespace launchlint
