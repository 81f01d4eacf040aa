#include "Lower/CodeLowerer.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"

using namespace clang;

namespace launchlint {
namespace {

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

/// In a template, Clang leaves every enumerator at 0, whatever it is set to.
bool isComputedFromWritten(const EnumConstantDecl *Enumerator) {
  const Expr *Written = Enumerator->getInitExpr();
  return Written && (Enumerator->getDeclContext()->isDependentContext() ||
                     Written->isInstantiationDependent());
}

} // namespace

std::optional<int64_t> bitsOf(const std::optional<llvm::APSInt> &Integer) {
  if (!Integer || Integer->getBitWidth() > 64)
    return std::nullopt;
  return Integer->isSigned() ? Integer->getSExtValue() : int64_t(Integer->getZExtValue());
}

ir::Access accessOf(const Decl *Member) {
  return Member->getAccess() == AS_private     ? ir::Access::Private
         : Member->getAccess() == AS_protected ? ir::Access::Protected
                                               : ir::Access::Public;
}

StringRef outermostNamespaceOf(const Decl *Declared) {
  StringRef Name;
  for (const DeclContext *Scope = Declared->getDeclContext(); Scope; Scope = Scope->getParent())
    if (const auto *Space = dyn_cast<NamespaceDecl>(Scope))
      Name = Space->isAnonymousNamespace() ? "(anonymous)" : nameOf(Space);
  return Name;
}

const ir::Declaration *Lowerer::declaration(const NamedDecl *Declared) {
  if (!Declared)
    return nullptr;
  if (isa<VarDecl, BindingDecl, EnumConstantDecl>(Declared))
    return variable(cast<ValueDecl>(Declared));
  if (const FunctionDecl *Function = Declared->getAsFunction())
    return function(Function);
  if (const auto *Field = dyn_cast<FieldDecl>(Declared))
    return field(Field);
  if (isa<NonTypeTemplateParmDecl>(Declared))
    return parameter(Declared);
  return record(dyn_cast<CXXRecordDecl>(Declared));
}

void Lowerer::describe(ir::Declaration &Made, const NamedDecl *Declared) {
  const DeclContext *Around = Declared->getDeclContext();
  const auto *Own = dyn_cast<DeclContext>(Declared);
  Made.Name = Into.text(nameOf(Declared));
  Made.At = mark(Declared->getLocation());
  Made.IsSystem = Places.isSystem(Declared->getLocation());
  Made.IsStandard = Declared->isInStdNamespace();
  Made.IsImplicit = Declared->isImplicit();
  Made.IsInvalid = Declared->isInvalidDecl();
  Made.In = &Into;
  Made.IsDependent = (Own ? Own : Around)->isDependentContext();
  if (isa<FunctionDecl, CXXRecordDecl>(Around) && !Declared->isTemplateParameter())
    Made.Within = declaration(cast<NamedDecl>(Around));
}

ir::Initialiser Lowerer::initialiser(const Expr *Given, ir::Mark At, bool Folds) {
  ir::Initialiser Made{.At = At};
  if (Given && Folds) {
    Made.Constant = bitsOf(constantOf(Context, Given));
    Made.Macro = macroUse(macroLiteralIn(Given));
  }
  if (Made.Constant)
    Made.Sources = Into.list(Constants.keysIn(Given));
  else
    Made.Value = CodeLowerer(*this).expression(Given);
  return Made;
}

ir::Initialiser Lowerer::initialiserOf(const VarDecl *Variable) {
  const VarDecl *Defined = Variable;
  const Expr *Given = Variable->getAnyInitializer(Defined);
  const VarDecl *Pattern = Given ? nullptr : Variable->getTemplateInstantiationPattern();
  if (Pattern)
    Given = Pattern->getAnyInitializer(Defined);
  if (!Given || Variable->isInvalidDecl())
    return {};
  ir::Initialiser Made = initialiser(Given, mark(Defined->getLocation()),
                                     Variable->getType()->isIntegralOrEnumerationType());
  Made.IsPatterns = Pattern != nullptr;
  return Made;
}

const ir::Variable *Lowerer::variable(const ValueDecl *Declared) {
  if (!Declared)
    return nullptr;
  const auto *Variable = dyn_cast<VarDecl>(Declared);
  // Kernels declare one `extern __shared__` array with different types.
  if (Variable && !isShared(Variable))
    Declared = Variable = Variable->getCanonicalDecl();
  auto [Made, IsNew] = entityFor<ir::Variable>(Declared);
  if (!IsNew)
    return Made;
  describe(*Made, Declared);
  if (Variable) {
    describeVariable(*Made, Variable);
  } else if (const auto *Binding = dyn_cast<BindingDecl>(Declared)) {
    Made->IsBinding = true;
    Made->Initial = Into.later([this, Binding] {
      bool IsPlain = !Binding->getHoldingVar() && !Binding->isInvalidDecl();
      return initialiser(IsPlain ? Binding->getBinding() : nullptr, {}, /*Folds=*/false);
    });
  } else if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(Declared)) {
    const auto *Enum = cast<EnumDecl>(Enumerator->getDeclContext());
    Made->IsEnumerator = true;
    if (isComputedFromWritten(Enumerator)) {
      Made->Type = type(Enum->isFixed() ? Enum->getIntegerType() : QualType());
      Made->Initial = Into.later([this, Enumerator] {
        return initialiser(Enumerator->getInitExpr(), {}, /*Folds=*/false);
      });
    } else if (!Made->IsDependent && !Made->IsInvalid &&
               Declared->getType() != Context.DependentTy) {
      Made->Type = type(Enumerator->getType());
      Made->Initial = Into.later([this, Enumerator] {
        return ir::Initialiser{.Constant = bitsOf(Enumerator->getInitVal()),
                               .Sources = Into.list(Constants.keysIn(Enumerator->getInitExpr()))};
      });
    }
  }
  return Made;
}

void Lowerer::describeVariable(ir::Variable &Made, const VarDecl *Declared) {
  Made.Type = type(Declared->getType().getNonPackExpansionType());
  Made.IsParameter = isa<ParmVarDecl>(Declared);
  Made.IsPack = Declared->isParameterPack();
  Made.IsLocal = Declared->isLocalVarDeclOrParm();
  Made.IsAutomatic = Declared->hasLocalStorage();
  Made.IsStaticLocal = Declared->isStaticLocal();
  Made.IsAtFileScope = Declared->isFileVarDecl();
  Made.IsShared = isShared(Declared);
  Made.IsExtern = Declared->hasExternalStorage();
  Made.IsVisible = !Made.IsAutomatic && Declared->isExternallyVisible();
  Made.IsConstexpr = Declared->isConstexpr();
  Made.IsConstant = (Made.IsConstexpr || Declared->getType().isConstant(Context)) &&
                    !hasMutableFields(Declared->getType());
  Made.IsWritten = Index->isWritten(Declared);
  Made.IsAddressTaken = Made.IsWritten && Index->isAddressTaken(Declared);
  Made.IsCleanedUp = Declared->hasAttr<CleanupAttr>();
  Made.Initial = Into.later([this, Declared] { return initialiserOf(Declared); });
  if (const auto *Whole = dyn_cast<DecompositionDecl>(Declared))
    Made.Parts = listOf(Whole->bindings(), [&](const BindingDecl *Each) { return variable(Each); });
  if (Made.IsVisible)
    Made.Linked = linkName(Declared);
  Made.IsWrittenOnDevice =
      Into.later([this, Declared] { return Index->isWrittenOnDevice(Declared); });
  if (!Made.IsAtFileScope)
    return;
  Made.Writers = Into.later([this, Declared] {
    return listOf(Index->writersOf(Declared),
                  [&](const FunctionDecl *Each) { return function(Each); });
  });
  Made.IsWrittenOnlyFrom =
      Into.table<const ir::Function *>([this, Declared](const ir::Function *Entry) {
        return Index->isWrittenOnlyFrom(Declared, definitionOf(Functions.at(Entry)));
      });
}

const ir::Enum *Lowerer::enumeration(const EnumDecl *Declared) {
  if (!Declared)
    return nullptr;
  auto [Made, IsNew] = entityFor<ir::Enum>(Declared->getCanonicalDecl());
  if (!IsNew)
    return Made;
  describe(*Made, Declared);
  if (Made->Name.empty())
    Made->Name = Into.text(nameOf(Declared->getTypedefNameForAnonDecl()));
  Made->IsScoped = Declared->isScoped();
  Made->Enumerators = Into.later([this, Declared] {
    return listOf(Declared->enumerators(), [&](const EnumConstantDecl *Each) {
      std::optional<int64_t> Value = bitsOf(Each->getInitVal());
      return ir::Enumerator{Into.text(nameOf(Each)), Value.value_or(0),
                            !Value || Each->isInvalidDecl() || Each->getType()->isDependentType()};
    });
  });
  return Made;
}

const ir::TemplateParameter *Lowerer::parameter(const NamedDecl *Declared) {
  auto [Made, IsNew] = entityFor<ir::TemplateParameter>(Declared);
  if (!IsNew)
    return Made;
  describe(*Made, Declared);
  if (const auto *Number = dyn_cast<NonTypeTemplateParmDecl>(Declared))
    Made->Type = writtenType(Number->getType());
  Made->IsPack = Declared->isParameterPack();
  Made->Default = Into.later([this, Declared]() -> std::optional<ir::Argument> {
    const TemplateArgument *Default = defaultOf(Declared);
    return Default && !mayBeDeduced(Declared) ? std::optional(argument(*Default)) : std::nullopt;
  });
  return Made;
}

} // namespace launchlint
