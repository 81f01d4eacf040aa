#include "Analysis/Budgets.h"
#include "Analysis/Evaluator.h"
#include "Analysis/Recorder.h"
#include "Model/Names.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace launchlint {
namespace {

bool isConstant(const VarDecl *Variable) {
  return (Variable->isConstexpr() || Variable->getType().isConstant(Variable->getASTContext())) &&
         !hasMutableFields(Variable->getType());
}

/// Whether the expression reads a variable of some kind, directly or through local ones.
bool reads(const Stmt *Source, llvm::function_ref<bool(const VarDecl *)> IsMeant,
           unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 4;
  if (!Source || isa<UnaryExprOrTypeTraitExpr>(Source))
    return false;
  const auto *Name = dyn_cast<DeclRefExpr>(Source);
  if (const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr)
    return IsMeant(Variable) || (Variable->hasLocalStorage() && Depth < MaxDepth &&
                                 reads(Variable->getInit(), IsMeant, Depth + 1));
  return llvm::any_of(Source->children(),
                      [&](const Stmt *Part) { return reads(Part, IsMeant, Depth); });
}

/// Whether the expression is a call that may return a reference to a variable that is written.
bool refersToWritten(const Expr *Source, const ProgramIndex &Index) {
  const auto *Call = dyn_cast<CallExpr>(Source->IgnoreImplicit());
  return Call && Call->isLValue() && llvm::any_of(Call->arguments(), [&](const Expr *Argument) {
           const auto *Variable = dyn_cast_or_null<VarDecl>(Argument->getReferencedDeclOfCallee());
           return Variable && Index.isWritten(Variable);
         });
}

} // namespace

void Evaluator::declare(const VarDecl *Variable) {
  if (isShared(Variable) || Variable->hasExternalStorage())
    return;
  if (Variable->isStaticLocal() && !Variable->isConstexpr())
    return declareStatic(Variable);
  QualType Type = Variable->getType();
  const Expr *Initialiser = Variable->getInit();
  if (Variable->isInvalidDecl() && !(Initialiser && Type->getContainedAutoType())) {
    if (Initialiser)
      evaluate(Initialiser);
    Current->Variables[Variable] = Store.allocate(Make.unknown(
        Symbol::Unseen, nameOf(Variable), "has a declaration that is not understood", Read));
    return;
  }
  if (Type->isReferenceType()) {
    const Value *Referred = evaluate(Initialiser);
    // `std::min` gives a reference to an argument, but is followed as a number.
    if (isa<NumberValue>(Referred) && refersToWritten(Initialiser, Code.Index))
      Referred = untracked(Initialiser, "refers to a variable that changes");
    return bind(Variable, Referred, Variable->getLocation());
  }

  // Constructed in place, since the object may point into itself.
  const auto *Construct =
      Initialiser ? dyn_cast<CXXConstructExpr>(Initialiser->IgnoreImplicit()) : nullptr;
  if (Construct && !isa<DecompositionDecl>(Variable) &&
      !Code.Places.isSystem(Construct->getConstructor()->getLocation())) {
    bind(Variable, Make.uninitialised(nameOf(Variable)), Variable->getLocation());
    const Value *Lvalue = Current->Variables[Variable];
    Object *Made = cast<ReferenceValue>(Lvalue)->To.Root;
    llvm::SaveAndRestore UnderConstruction(Made->IsConst, false);
    store(Lvalue, evaluateConstruct(Construct, Lvalue), Variable->getLocation());
    watchDestructor(Type, Lvalue);
    return;
  }
  const Value *Initial = initialValue(Type, Initialiser);
  // `T size = 256` may hold a float or a char for all that is known.
  bool HasUnknownType =
      Type->isDependentType() && !Type->getContainedAutoType() && !numberTypeOf(Type);
  if (HasUnknownType && isa<NumberValue>(Initial))
    Initial = Make.unknown(Symbol::Untracked, nameOf(Variable), "has a type that is not known",
                           Make.lineageOf(Initial));
  watchDestructor(Type, Initial);
  bind(Variable, Initial, Variable->getLocation());
  if (HasUnknownType && isa_and_nonnull<DeclRefExpr>(Initialiser))
    cast<ReferenceValue>(Current->Variables[Variable])->To.Root->MayReferTo = evaluate(Initialiser);
}

void Evaluator::bind(const VarDecl *Variable, const Value *Initial, SourceLocation Where) {
  QualType Type = Variable->getType();
  bool IsLvalue = isa<ReferenceValue, SharedValue>(Initial) ||
                  (isa<ChoiceValue>(Initial) && Store.load(Initial) != Initial);
  if (!Type->isReferenceType() || !IsLvalue) {
    QualType Held = Type.getNonReferenceType();
    // A reference to an object that is not followed may be one to any escaped object.
    bool MayAlias =
        Type->isLValueReferenceType() && !Held.isConstQualified() && isa<UnknownValue>(Initial);
    Initial = Store.allocate(Make.stamp(coerce(load(Initial), Held), Where),
                             {.Name = nameOf(Variable),
                              .Variable = Variable,
                              .IsConst = isConstant(Variable),
                              .IsScoped = !Type->isReferenceType(),
                              .MayAlias = MayAlias});
  }
  Current->Variables[Variable] = Initial;
  if (const auto *Whole = dyn_cast<DecompositionDecl>(Variable))
    bindParts(Whole);
}

void Evaluator::bindParts(const DecompositionDecl *Whole) {
  const Value *Lvalue = Current->Variables[Whole];
  const auto *Held = dyn_cast<RecordValue>(Store.load(Lvalue));
  for (auto [Position, Binding] : llvm::enumerate(Whole->bindings())) {
    const Value *Part;
    if (Binding->getBinding() && !Binding->getHoldingVar() && !Binding->isInvalidDecl())
      Part = evaluate(Binding->getBinding());
    else if ((Held && Held->Length >= 0) || isa<UnknownValue>(Store.load(Lvalue)))
      Part = Store.member(Lvalue, Make.index(int64_t(Position)));
    else
      Part = Make.unknown(Symbol::Untracked, nameOf(Binding), "is part of an unknown object",
                          Make.lineageOf(Lvalue));
    const Value *Referred = Store.load(Part);
    Current->Variables[Binding] = isa<ReferenceValue>(Referred) ? Referred : Part;
  }
}

void Evaluator::declareStatic(const VarDecl *Variable) {
  StringRef Name = nameOf(Variable);
  const Expr *Initialiser = Variable->getInit();
  auto FirstValue = [&] {
    return Make.stamp(Initialiser ? initialValue(Variable->getType(), Initialiser)
                                  : coerce(Make.zero(), Variable->getType()),
                      Variable->getLocation());
  };
  bool IsWritten = Code.Index.isWritten(Variable);
  bool Varies =
      isa_and_nonnull<CXXNewExpr>(Initialiser) || reads(Initialiser, [&](const VarDecl *Read) {
        return isa<ParmVarDecl>(Read) || (!Read->hasLocalStorage() && Code.Index.isWritten(Read));
      });
  if (Variable->getType()->isReferenceType() || (!Varies && !IsWritten))
    return bind(Variable, FirstValue(), Variable->getLocation());

  if (!Globals.contains(Variable)) {
    const Value *Earlier = Make.unknown(Symbol::Untracked, Name, "is kept from an earlier call");
    Globals[Variable] = Store.allocate(
        Earlier,
        {.Name = Name, .Variable = Variable, .IsConst = isConstant(Variable), .IsGlobal = true});
    StaticIsSet[Variable] = Store.allocate(Make.number(Terms.negate(isFirstRun())));
  }
  const Value *Lvalue = Current->Variables[Variable] = Globals[Variable];
  const Value *IsSet = StaticIsSet[Variable];
  branch(
      Make.truth(Store.load(IsSet)), [&] { return Make.zero(); },
      [&] {
        Store.store(Lvalue, FirstValue());
        return Make.zero();
      });
  Store.store(IsSet, Make.number(Terms.truth(true)));
  if (IsWritten || !reads(Initialiser, llvm::IsaPred<ParmVarDecl>))
    return;
  llvm::SaveAndRestore Unchanged(Store.Now);
  llvm::SaveAndRestore Uncaught(Catchers, {});
  llvm::SaveAndRestore Muted(IsMuted, true);
  noteFrozen(Variable, FirstValue());
}

/// `Wanted` is what the static variable's initialiser gives in this call.
void Evaluator::noteFrozen(const VarDecl *Variable, const Value *Wanted) {
  llvm::SmallVector<const Term *> Now, First, Kept;
  collectTerms(Wanted, Now);
  collectTerms(FirstWanted.try_emplace(Variable, Wanted).first->second, First);
  std::vector<const Term *> Inputs = symbolsIn(Now);
  // What comes from the device does not vary with the call, even if it arrives as a parameter.
  auto Varies = [](const Term *Each) {
    return Each->Unknown->isInput() && !namesDeviceLimit(Each->Unknown->Name);
  };
  if (Inputs.empty() ? Now == First : !llvm::all_of(Inputs, Varies))
    return;
  collectTerms(Store.load(Globals[Variable]), Kept);
  for (const Term *Part : symbolsIn(Kept))
    if (Part->Unknown->isOpaque())
      Record->freeze(Part, {Code.Places.locate(Variable->getLocation()), nameOf(Variable).str()});
}

const Term *Evaluator::isFirstRun() {
  if (!IsFirstRun)
    IsFirstRun = freshCondition(Symbol::Choice, "the first call");
  return IsFirstRun;
}

const Value *Evaluator::evaluateName(const ValueDecl *Declaration, const Expr *Site) {
  if (isa<VarDecl, BindingDecl>(Declaration))
    for (const Frame *Scope = Current; Scope; Scope = Scope->Enclosing)
      if (const Value *Bound = Scope->Variables.lookup(Declaration))
        return Bound;
  if (const auto *Function = dyn_cast<FunctionDecl>(Declaration))
    return functionNamed(Function, Function->isDependentContext() ? Current : nullptr, {});
  if (isa<NonTypeTemplateParmDecl>(Declaration)) {
    const Value *Bound = templateArgument(nameOf(Declaration), Current);
    return Bound ? Bound : Make.unknown(Symbol::Unseen, describe(Site), "is a template parameter");
  }
  if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(Declaration)) {
    const Expr *Written = Enumerator->getInitExpr();
    // In a template, Clang leaves every enumerator at 0, whatever it is set to.
    const auto *Enum = cast<EnumDecl>(Enumerator->getDeclContext());
    bool IsInTemplate = Enum->isDependentContext();
    if (Written && (IsInTemplate || Written->isInstantiationDependent()))
      return coerce(valueOf(Written), Enum->isFixed() ? Enum->getIntegerType() : QualType());
    if (!IsInTemplate && !Enumerator->isInvalidDecl() &&
        Enumerator->getType() != Context.DependentTy)
      return literal(Enumerator->getInitVal(), Enumerator->getType());
  }
  if (const auto *Variable = dyn_cast<VarDecl>(Declaration)) {
    if (isShared(Variable))
      return sharedVariable(Variable, Site);
    // Its value depends on the bindings in force, so it cannot be kept for later uses.
    if (Variable->getDeclContext()->isDependentContext() && isConstant(Variable) &&
        !isa<ParmVarDecl>(Variable))
      return constantInitialiser(Variable, Current);
    return global(Variable);
  }
  return untracked(Site, "is not understood");
}

const Value *Evaluator::global(const VarDecl *Variable) {
  Variable = Variable->getCanonicalDecl();
  if (const Value *Known = Globals.lookup(Variable))
    return Known;
  StringRef Name = nameOf(Variable);
  bool IsFixed =
      isConstant(Variable) ||
      (!Variable->isExternallyVisible() && !Variable->hasLocalStorage() &&
       !Code.Index.isWritten(Variable) && !Code.Places.isSystem(Variable->getLocation()));
  const Value *Initial =
      Code.Places.isSystem(Variable->getLocation()) ? builtinVariable(Name) : nullptr;
  if (!Initial && !IsFixed && Variable->getType()->isDependentType()) {
    UnknownValue *Missing = Make.unknown(Symbol::Unseen, Name, "is not declared");
    Missing->Undeclared = Variable->isImplicit() && !Name.starts_with(marker::Prefix) ? Name : "";
    Initial = Missing;
  }
  if (!Initial && !IsFixed && Variable->hasGlobalStorage() &&
      Code.Index.isWrittenOnDevice(Variable))
    return Make.unknown(Symbol::Unseen, Name, "is written by a kernel");
  if (!Initial && IsFixed && !isa<ParmVarDecl>(Variable))
    Initial = constantInitialiser(Variable, nullptr);
  if (!Initial && Variable->isLocalVarDeclOrParm())
    Initial = Make.unknown(Symbol::Unseen, Name, "is set outside the code that was followed");
  if (!Initial)
    Initial = Make.unknown(Symbol::Unseen, Name, "is a global variable that other code can set");
  if (Variable->getType()->isReferenceType())
    return Globals[Variable] = isa<UnknownValue>(Initial) ? Store.dereference(Initial) : Initial;
  // If only this entry point writes it, its first run finds it as it was initialised.
  bool StartsKnown = !IsFixed && Entry && Variable->isFileVarDecl() &&
                     !Variable->isExternallyVisible() && Found.Missed.empty() &&
                     Code.Index.isWrittenOnlyFrom(Variable, Entry);
  if (StartsKnown)
    Initial = Make.merge(isFirstRun(), constantInitialiser(Variable, nullptr),
                         Make.unknown(Symbol::Untracked, Name, "is kept from an earlier call"));
  const Value *Lvalue =
      Store.allocate(Initial, {.Name = Name, .IsConst = IsFixed, .IsGlobal = true});
  if (StartsKnown)
    Store.escape(Lvalue);
  return Globals[Variable] = Lvalue;
}

const Value *Evaluator::constantInitialiser(const VarDecl *Variable, const Frame *Scope) {
  const VarDecl *Defined = Variable;
  const Expr *Initialiser = Variable->getAnyInitializer(Defined);
  if (const VarDecl *Pattern =
          Initialiser ? nullptr : Variable->getTemplateInstantiationPattern()) {
    Initialiser = Pattern->getAnyInitializer(Defined);
    Scope = bindingsOf(Variable);
  }
  if (!Initialiser && Variable->isFileVarDecl() && !Variable->isInvalidDecl() &&
      !isConstant(Variable) && Variable->getType()->isArithmeticType() &&
      Code.Unit.LostBefore.empty())
    return coerce(Make.zero(), Variable->getType());
  if (!Initialiser || Variable->isInvalidDecl() || Current->Depth > budget::CallDepth)
    return Make.unknown(Symbol::Unseen, nameOf(Variable), "has no initialiser in sight");
  if (Variable->getType()->isIntegralOrEnumerationType())
    if (std::optional<llvm::APSInt> Constant = constantOf(Context, Initialiser))
      return Make.stamp(
          Make.withLiteral(literal(*Constant, Variable->getType()), macroLiteralIn(Initialiser)),
          Defined->getLocation());

  const Value *Initial = evaluateApart(Variable->getType(), Initialiser, Scope);
  return Initial ? Make.stamp(Initial, Defined->getLocation())
                 : Make.unknown(Symbol::Untracked, nameOf(Variable),
                                "has an initialiser with side effects");
}

/// An initialiser ran before everything else, so it must not see what the current path has written.
/// Null if it has effects that its value may depend on.
const Value *Evaluator::evaluateApart(QualType Type, const Expr *Initialiser, const Frame *Scope) {
  llvm::SaveAndRestore Apart(Store.Now, State{Unconditional});
  llvm::SaveAndRestore InScope(Current, &makeFrame(Scope));
  llvm::SaveAndRestore Muted(IsMuted, true);
  llvm::SaveAndRestore SameAborts(Aborts);
  llvm::SaveAndRestore Uncaught(Catchers, {});
  const Value *Initial =
      Type->isReferenceType() ? evaluate(Initialiser) : initialValue(Type, Initialiser);
  return Store.Now.isLive() && (Store.Now.Written.empty() || isa<NumberValue, RecordValue>(Initial))
             ? Initial
             : nullptr;
}

const Value *Evaluator::builtinVariable(StringRef Name) {
  if (const Value *Known = Builtins.lookup(Name))
    return Known;
  if (Name == "warpSize")
    return Make.number(Terms.device(DeviceProperty::WarpSize));
  static constexpr std::pair<llvm::StringLiteral, Symbol::Kind> Indices[] = {
      {"threadIdx", Symbol::ThreadIndex},
      {"blockIdx", Symbol::BlockIndex},
      {"blockDim", Symbol::BlockDim},
      {"gridDim", Symbol::GridDim}};
  for (auto [Spelling, Origin] : Indices) {
    if (Name != Spelling)
      continue;
    llvm::SmallVector<const Value *, 3> Dimensions;
    for (unsigned D = 0; D < 3; ++D)
      Dimensions.push_back(
          Make.number(Terms.symbol({.Origin = Origin,
                                    .Name = (Name + "." + Twine("xyz"[D])).str(),
                                    .Reason = "is set by the launch of the enclosing kernel",
                                    .Index = D},
                                   UnsignedType)));
    return Builtins[Name] = Make.dim3(Dimensions);
  }
  return nullptr;
}

const Value *Evaluator::thisPointer() {
  for (const Frame *Scope = Current; Scope; Scope = Scope->Enclosing)
    if (Scope->This)
      return Scope->This;
  return Make.unknown(Symbol::Unseen, "this", "is set outside the code that was followed");
}

} // namespace launchlint
