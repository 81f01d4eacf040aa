#include "Analysis/Evaluator.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace launchlint {
namespace {

/// Aliases, bases and arguments that one dependent name may lead through.
constexpr unsigned MaxIndirections = 24;

/// Only then is the primary template sure to be the one that applies.
template <class Template> bool isNeverSpecialised(const Template *Primary) {
  return llvm::none_of(Primary->specializations(), [](const auto *Each) {
    return Each->getTemplateSpecializationKind() == TSK_ExplicitSpecialization;
  });
}

template <class Partial, class Template> bool hasOneDefinition(const Template *Primary) {
  llvm::SmallVector<Partial *> Partials;
  Primary->getPartialSpecializations(Partials);
  return Partials.empty() && isNeverSpecialised(Primary);
}

/// As by `template <> int Traits<float>::threads()`.
bool hasSpecialisedMember(const ClassTemplateDecl *Primary, DeclarationName Name) {
  return llvm::any_of(Primary->specializations(), [&](const ClassTemplateSpecializationDecl *Each) {
    return llvm::any_of(Each->lookup(Name), [](const NamedDecl *Member) {
      const auto *Variable = dyn_cast<VarDecl>(Member);
      const auto *Function = dyn_cast<FunctionDecl>(Member);
      return (Variable && Variable->getMostRecentDecl()->getTemplateSpecializationKind() ==
                              TSK_ExplicitSpecialization) ||
             (Function && Function->getMostRecentDecl()->getTemplateSpecializationKind() ==
                              TSK_ExplicitSpecialization);
    });
  });
}

/// Whether a call's arguments may decide a template parameter, and so override its default.
bool mayBeDeduced(const NamedDecl *Parameter) {
  struct Search : DynamicRecursiveASTVisitor {
    const NamedDecl *Wanted = nullptr;
    bool VisitTemplateTypeParmType(TemplateTypeParmType *Type) override {
      return Type->getDecl() != Wanted;
    }
    bool VisitDeclRefExpr(DeclRefExpr *Name) override { return Name->getDecl() != Wanted; }
  } Lacks;
  Lacks.Wanted = Parameter;
  const auto *Function = dyn_cast<FunctionDecl>(Parameter->getDeclContext());
  return Function && llvm::any_of(Function->parameters(), [&](const ParmVarDecl *Each) {
           return !Each->hasDefaultArg() && !Lacks.TraverseType(Each->getType());
         });
}

const TemplateArgument *defaultOf(const NamedDecl *Parameter) {
  if (const auto *Type = dyn_cast<TemplateTypeParmDecl>(Parameter);
      Type && Type->hasDefaultArgument())
    return &Type->getDefaultArgument().getArgument();
  const auto *Number = dyn_cast<NonTypeTemplateParmDecl>(Parameter);
  return Number && Number->hasDefaultArgument() ? &Number->getDefaultArgument().getArgument()
                                                : nullptr;
}

bool accepts(const FunctionDecl *Function, size_t Arguments) {
  bool IsOpen = Function->isVariadic() ||
                llvm::any_of(Function->parameters(),
                             [](const ParmVarDecl *P) { return P->isParameterPack(); });
  return Function->getMinRequiredArguments() <= Arguments &&
         (IsOpen || Arguments <= Function->getNumParams());
}

llvm::SmallVector<TemplateArgument> withoutLocations(ArrayRef<TemplateArgumentLoc> Arguments) {
  return llvm::to_vector(llvm::map_range(
      Arguments, [](const TemplateArgumentLoc &Each) { return Each.getArgument(); }));
}

} // namespace

const Value *Evaluator::evaluateArgument(const TemplateArgument &Argument) {
  switch (Argument.getKind()) {
  case TemplateArgument::Type: {
    auto *Made = Make.make<TypeValue>();
    Made->Is = Argument.getAsType().getTypePtr();
    Made->Scope = Current;
    return Made;
  }
  case TemplateArgument::Integral:
    return literal(Argument.getAsIntegral(), Argument.getIntegralType());
  case TemplateArgument::Expression:
    return valueOf(Argument.getAsExpr());
  case TemplateArgument::Declaration:
    return evaluateName(Argument.getAsDecl(), nullptr);
  default:
    return untracked(nullptr, "is a template argument that is not followed");
  }
}

void Evaluator::bindArguments(Frame &Into, const TemplateParameterList *Parameters,
                              ArrayRef<TemplateArgument> Arguments) {
  for (auto [Position, Parameter] : llvm::enumerate(*Parameters)) {
    if (Parameter->isParameterPack() ||
        (Position < Arguments.size() && Arguments[Position].isPackExpansion()))
      return;
    const Value *Bound = nullptr;
    if (Position < Arguments.size()) {
      Bound = evaluateArgument(Arguments[Position]);
    } else if (const TemplateArgument *Default = defaultOf(Parameter);
               Default && !mayBeDeduced(Parameter)) {
      llvm::SaveAndRestore InTemplate(Current, &Into);
      Bound = evaluateArgument(*Default);
    }
    const auto *Number = dyn_cast<NonTypeTemplateParmDecl>(Parameter);
    if (!Bound)
      Bound = Make.unknown(Symbol::Unseen, nameOf(Parameter), "is a template parameter");
    Into.TemplateArguments[nameOf(Parameter)] =
        Number && !Number->getType()->isDependentType() ? coerce(Bound, Number->getType()) : Bound;
  }
}

const Frame *Evaluator::bindingsOf(const Decl *Declaration) {
  const auto *Owner = dyn_cast<Decl>(Declaration->getDeclContext());
  const Frame *Outer = isa<FunctionDecl, CXXRecordDecl>(Owner) ? bindingsOf(Owner) : nullptr;
  const TemplateParameterList *Parameters = nullptr;
  ArrayRef<TemplateArgument> Arguments;
  if (const auto *Function = dyn_cast<FunctionDecl>(Declaration);
      Function && Function->getTemplateSpecializationArgs()) {
    const FunctionDecl *Pattern = Function->getTemplateInstantiationPattern();
    Parameters = Pattern ? Pattern->getDescribedTemplateParams() : nullptr;
    Arguments = Function->getTemplateSpecializationArgs()->asArray();
  } else if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(Declaration)) {
    const CXXRecordDecl *Pattern = Class->getTemplateInstantiationPattern();
    Parameters = Pattern ? Pattern->getDescribedTemplateParams() : nullptr;
    Arguments = Class->getTemplateInstantiationArgs().asArray();
  }
  if (!Parameters)
    return Outer;
  Frame &Bindings = makeFrame(Outer);
  bindArguments(Bindings, Parameters, Arguments);
  return &Bindings;
}

const Value *Evaluator::templateArgument(StringRef Name, const Frame *Scope) const {
  for (; Scope && !Name.empty(); Scope = Scope->Enclosing)
    if (const Value *Bound = Scope->TemplateArguments.lookup(Name))
      return Bound;
  return nullptr;
}

TypeValue Evaluator::resolve(QualType Type, const Frame *Scope, unsigned Depth) {
  TypeValue Result;
  Result.Is = Type.getTypePtr();
  Result.Scope = Scope;
  if (!Type->isDependentType() || Depth > MaxIndirections)
    return Result;
  if (const auto *Parameter = dyn_cast<TemplateTypeParmType>(Result.Is)) {
    const auto *Bound =
        dyn_cast_or_null<TypeValue>(templateArgument(nameOf(Parameter->getDecl()), Scope));
    return Bound ? resolve(QualType(Bound->Is, 0), Bound->Scope, Depth + 1) : Result;
  }
  if (const auto *Member = dyn_cast<DependentNameType>(Result.Is)) {
    NestedNameSpecifier Qualifier = Member->getQualifier();
    if (Qualifier.getKind() != NestedNameSpecifier::Kind::Type)
      return Result;
    auto [Named, Bindings] =
        lookUpMember(resolve(QualType(Qualifier.getAsType(), 0), Scope, Depth + 1),
                     Member->getIdentifier(), Depth + 1);
    const auto *Alias = dyn_cast_or_null<TypedefNameDecl>(Named);
    return Alias ? resolve(Alias->getUnderlyingType(), Bindings, Depth + 1) : Result;
  }
  if (const auto *Shield = dyn_cast<TemplateSpecializationType>(Result.Is);
      Shield && nameOf(Shield->getTemplateName().getAsTemplateDecl()) == marker::Sized)
    return resolve(Shield->template_arguments()[0].getAsType().getNonReferenceType(), Scope,
                   Depth + 1);
  if (const auto *OfValue = dyn_cast<TypeOfExprType>(Result.Is))
    return resolve(OfValue->getUnderlyingExpr()->getType(), Scope, Depth + 1);
  QualType Plainer = Type.getSingleStepDesugaredType(Context);
  return Plainer.getTypePtr() == Result.Is ? Result : resolve(Plainer, Scope, Depth + 1);
}

std::optional<NumberType> Evaluator::numberTypeOf(QualType Type) {
  if (Type.isNull())
    return std::nullopt;
  if (Type->isDependentType())
    Type = QualType(resolve(Type, Current).Is, 0);
  if (Type->isDependentType())
    return std::nullopt;
  if (Type->isBooleanType())
    return BoolType;
  if (Type->isIntegralOrEnumerationType() && Context.getIntWidth(Type) <= 64)
    return NumberType{uint8_t(Context.getIntWidth(Type)), Type->isSignedIntegerOrEnumerationType()};
  if (Type->isSpecificBuiltinType(BuiltinType::Float))
    return FloatType;
  if (Type->isSpecificBuiltinType(BuiltinType::Double))
    return DoubleType;
  return std::nullopt;
}

std::pair<const NamedDecl *, const Frame *>
Evaluator::lookUpMember(const TypeValue &Type, DeclarationName Name, unsigned Depth) {
  const CXXRecordDecl *Class = nullptr;
  const Frame *Bindings = Type.Scope;
  const auto *Written = dyn_cast<TemplateSpecializationType>(Type.Is);
  const auto *Template =
      Written ? dyn_cast_or_null<ClassTemplateDecl>(Written->getTemplateName().getAsTemplateDecl())
              : nullptr;
  if (!Type.Is->isDependentType() || !Template)
    Class = Type.Is->getAsCXXRecordDecl();
  // A specialization that nothing made Clang instantiate is read from its template too.
  if (Template && (!Class || !Class->hasDefinition()) && Current->Depth < MaxIndirections * 2 &&
      hasOneDefinition<ClassTemplatePartialSpecializationDecl>(Template) &&
      !hasSpecialisedMember(Template, Name)) {
    Class = Template->getTemplatedDecl()->getDefinition();
    if (!Class)
      return {};
    Frame &Arguments = makeFrame();
    llvm::SaveAndRestore WhereWritten(Current, &makeFrame(Type.Scope));
    bindArguments(Arguments, Class->getDescribedTemplateParams(), Written->template_arguments());
    Bindings = &Arguments;
  }
  if (!Class || !Class->hasDefinition() || Depth > MaxIndirections)
    return {};
  Class = Class->getDefinition();
  if (DeclContext::lookup_result Members = Class->lookup(Name); !Members.empty())
    return {Members.isSingleResult() ? Members.front() : nullptr, Bindings};
  for (const CXXBaseSpecifier &Base : Class->bases())
    if (auto Inherited =
            lookUpMember(resolve(Base.getType(), Bindings, Depth + 1), Name, Depth + 1);
        Inherited.first)
      return Inherited;
  return {};
}

const Value *Evaluator::evaluateDependentName(const DependentScopeDeclRefExpr *Name) {
  NestedNameSpecifier Qualifier = Name->getQualifier();
  if (Qualifier.getKind() == NestedNameSpecifier::Kind::Type) {
    auto [Member, Bindings] =
        lookUpMember(resolve(QualType(Qualifier.getAsType(), 0), Current), Name->getDeclName());
    if (Member && Member->getAsFunction())
      return functionNamed(Member, Bindings, Name->template_arguments());
    if (isa_and_nonnull<VarDecl, EnumConstantDecl>(Member)) {
      llvm::SaveAndRestore InClass(Current, &makeFrame(Bindings));
      return evaluateName(cast<ValueDecl>(Member), Name);
    }
  }
  return untracked(Name, Name->containsErrors() ? "depends on a name that is not declared"
                                                : "depends on a template parameter");
}

/// Without types, a name is followed only where the number of arguments leaves one function.
const Value *Evaluator::chooseOverload(const OverloadExpr *Overloads,
                                       std::optional<size_t> Arguments) {
  const NamedDecl *Only = nullptr;
  unsigned Fitting = 0;
  for (const NamedDecl *Each : Overloads->decls()) {
    const NamedDecl *Candidate = Each->getUnderlyingDecl();
    const FunctionDecl *Function = Candidate->getAsFunction();
    bool IsTemplate = isa<FunctionTemplateDecl>(Candidate);
    if (!Function || (Arguments && !accepts(Function, *Arguments)) ||
        (Overloads->hasExplicitTemplateArgs() && !IsTemplate))
      continue;
    Fitting += !Only || Only->getCanonicalDecl() != Candidate->getCanonicalDecl();
    Only = Candidate;
  }
  if (Fitting != 1)
    return untracked(Overloads, "depends on a name that is not declared");
  return functionNamed(Only, Only->getDeclContext()->isDependentContext() ? Current : nullptr,
                       Overloads->template_arguments());
}

const Value *Evaluator::functionNamed(const NamedDecl *Declaration, const Frame *Scope,
                                      ArrayRef<TemplateArgumentLoc> Arguments) {
  auto *Made = Make.make<FunctionValue>();
  Made->Declaration = Declaration->getAsFunction()->getCanonicalDecl();
  Made->Bindings = Scope;
  const auto *Template = dyn_cast<FunctionTemplateDecl>(Declaration);
  if (!Template)
    return Made;
  if (!isNeverSpecialised(Template)) {
    Store.escape(Made);
    return Make.unknown(Symbol::Untracked, nameOf(Template), "has several specializations");
  }
  const FunctionDecl *Definition = definitionOf(Made->Declaration);
  const TemplateParameterList *Parameters =
      Definition ? Definition->getDescribedTemplateParams() : nullptr;
  Frame &Bindings = makeFrame(Scope ? Scope : bindingsOf(Made->Declaration));
  bindArguments(Bindings, Parameters ? Parameters : Template->getTemplateParameters(),
                withoutLocations(Arguments));
  Made->Bindings = &Bindings;
  return Made;
}

} // namespace launchlint
