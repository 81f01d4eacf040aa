#include "Lower/CodeLowerer.h"
#include "Lower/KernelNames.h"
#include "Lower/OwnCode.h"
#include "Lower/TemplateNumbers.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {
namespace {

const Expr *defaultOf(const ParmVarDecl *Parameter) {
  if (!Parameter->hasDefaultArg() || Parameter->hasUnparsedDefaultArg())
    return nullptr;
  return Parameter->hasUninstantiatedDefaultArg() ? Parameter->getUninstantiatedDefaultArg()
                                                  : Parameter->getDefaultArg();
}

bool isOneOfManyElsewhere(const FunctionDecl *Function) {
  constexpr unsigned Few = 16;
  auto IsElsewhere = [](const FunctionDecl *Each) {
    return Each->getTemplateSpecializationKind() == TSK_ExplicitInstantiationDeclaration;
  };
  if (!IsElsewhere(Function) || !Function->getPrimaryTemplate())
    return false;
  unsigned Found = 0;
  return llvm::any_of(Function->getPrimaryTemplate()->specializations(),
                      [&](const FunctionDecl *Each) { return IsElsewhere(Each) && ++Found > Few; });
}

bool isStub(const FunctionDecl *Definition, const ParsedUnit &Unit) {
  if (Unit.Stubs.empty())
    return false;
  SourceLocation At = Unit.Context.getSourceManager().getExpansionLoc(Definition->getLocation());
  return llvm::any_of(Unit.Stubs.lookup(&Unit.Context.Idents.get(spellingOf(Definition))),
                      [&](SourceRange Each) { return Each.fullyContains(At); });
}

bool isDeclaredApart(const FunctionDecl *Kernel) {
  const FunctionDecl *Definition = definitionOf(Kernel);
  const SourceManager &Sources = Kernel->getASTContext().getSourceManager();
  auto FileOf = [&](const FunctionDecl *Each) {
    return Sources.getFileID(Sources.getExpansionLoc(Each->getLocation()));
  };
  return Definition && FileOf(Definition) == Sources.getMainFileID() &&
         FileOf(Kernel->getFirstDecl()) != FileOf(Definition);
}

} // namespace

const ir::Function *Lowerer::function(const FunctionDecl *Declared) {
  if (!Declared)
    return nullptr;
  Declared = Declared->getCanonicalDecl();
  auto [Made, IsNew] = entityFor<ir::Function>(Declared);
  if (!IsNew)
    return Made;
  Functions[Made] = Declared;
  describe(*Made, Declared);
  const FunctionDecl *Definition = definitionOf(Declared), *Latest = Declared->getMostRecentDecl();
  bool HasOwnBody = Definition && Definition->getCanonicalDecl() == Declared;
  // A body names the parameters of its own declaration.
  const FunctionDecl *Own = HasOwnBody ? Definition : Declared;
  if (Own != Declared)
    Made->At = mark(Own->getLocation());
  Made->Library = Into.text(outermostNamespaceOf(Declared));
  Made->Namespace =
      Into.text(nameOf(dyn_cast<NamespaceDecl>(Declared->getEnclosingNamespaceContext())));
  Made->Operator = operatorOf(Declared->getOverloadedOperator());
  Made->IsKernel = isKernel(Declared);
  Made->IsMain = Declared->isMain();
  Made->MayBeReplaced = Declared->isWeak() || (Definition && isStub(Definition, Unit));
  Made->NeverReturns = Declared->isNoReturn();
  Made->IsVisible = Declared->isExternallyVisible();
  Made->HasSystemCode = Definition && Definition != Declared
                            ? Places.isSystem(Definition->getLocation())
                            : Made->IsSystem;
  Made->IsSystem |= Places.isFollowed(Declared->getLocation());
  Made->IsDefaulted = Declared->isDefaulted();
  Made->IsDeleted = Declared->isDeleted();
  Made->IsTrivial = Declared->isTrivial();
  Made->IsInstantiation = Declared->isTemplateInstantiation();
  Made->IsOneOfManyElsewhere = isOneOfManyElsewhere(Declared);
  Made->ReachesLaunch = HasOwnBody && Index->about(Definition).ReachesLaunch;
  Made->IsVariadic = Declared->isVariadic();
  Made->HasPack = llvm::any_of(Own->parameters(), std::mem_fn(&ParmVarDecl::isParameterPack));
  Made->LeastArguments = Latest->getMinRequiredArguments();
  Made->Arity = Own->getNumParams();
  Made->Result = type(Own->getReturnType());
  if (const auto *Alias = Made->Result->Enum ? Own->getReturnType()->getAs<TypedefType>() : nullptr)
    Made->ResultAlias = Into.text(nameOf(Alias->getDecl()));
  Made->Definition = function(Definition);
  if (SourceLocation Point = Declared->getPointOfInstantiation(); Point.isValid())
    Made->InstantiatedAt = mark(Point);
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Declared))
    describeMethod(*Made, Method);
  if (Made->IsKernel)
    describeKernel(*Made, Declared);

  Made->Parameters = Into.later([this, Own] {
    return listOf(Own->parameters(), [&](const ParmVarDecl *Each) { return variable(Each); });
  });
  Made->Defaults = Into.later([this, Latest] {
    return listOf(Latest->parameters(), [&](const ParmVarDecl *Each) {
      return CodeLowerer(*this).expression(defaultOf(Each));
    });
  });
  if (HasOwnBody)
    Made->Body = Into.later([this, Own] {
      BodiesRead.push_back(Own);
      return CodeLowerer(*this).body(Own);
    });
  if (HasOwnBody && !Index->about(Own).StandsFor.empty())
    Made->StandsFor = Into.later([this, Own] {
      return listOf(Index->about(Own).StandsFor,
                    [&](const FunctionDecl *Each) { return function(Each); });
    });
  Made->Shown = Into.later([this, Declared] { return Into.text(shownName(Declared)); });
  if (!Made->IsDependent)
    Made->Linked = linkName(Declared);
  if (const TemplateArgumentList *Given = Declared->getTemplateSpecializationArgs())
    Made->Binds = Into.later([this, Declared, Given] {
      const FunctionDecl *Pattern = Declared->getTemplateInstantiationPattern();
      return ir::Instance{parameters(Pattern ? Pattern->getDescribedTemplateParams() : nullptr),
                          arguments(Given->asArray())};
    });
  if (const FunctionTemplateDecl *Template = Declared->getDescribedFunctionTemplate()) {
    Made->IsTemplate = true;
    Made->Template = Into.later([this, Template, Own] {
      const TemplateParameterList *Listed = Own->getDescribedTemplateParams();
      const FunctionDecl *Pattern = definitionOf(Own);
      if (Pattern && Pattern->getDescribedTemplateParams())
        Listed = Pattern->getDescribedTemplateParams();
      return ir::FunctionTemplate{parameters(Listed), isSpecialised(Template)};
    });
    Made->Specializations = Into.later([this, Template] {
      return listOf(Template->specializations(),
                    [&](const FunctionDecl *Each) { return function(Each); });
    });
  }
  return Made;
}

void Lowerer::describeMethod(ir::Function &Made, const CXXMethodDecl *Method) {
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(Method);
  Made.IsMethod = true;
  Made.Access = accessOf(Method);
  Made.IsStatic = Method->isStatic();
  Made.IsConst = Method->isConst();
  Made.IsVirtual = Method->isVirtual();
  Made.IsConstructor = Constructor != nullptr;
  Made.IsDestructor = isa<CXXDestructorDecl>(Method);
  Made.IsConversion = isa<CXXConversionDecl>(Method);
  Made.Copies = Constructor && Constructor->isCopyOrMoveConstructor();
  Made.Moves = Made.Copies && Constructor->isMoveConstructor();
  Made.IsMemberwise = Made.IsDefaulted && copiesMemberwise(Method, Places);
}

void Lowerer::describeKernel(ir::Function &Made, const FunctionDecl *Kernel) {
  Made.Signature = Into.later([this, Kernel] { return Into.text(signatureOf(Kernel)); });
  Made.Head = Into.later([this, Kernel] {
    auto [Mangled, Parameters] = mangledName(Kernel);
    return ir::KernelHead{.Mangled = Into.text(Mangled),
                          .MangledParameters = Into.text(Parameters),
                          .HasAllTypes = !Kernel->isDependentContext() &&
                                         !Kernel->getType()->isDependentType(),
                          .IsDeclaredApart = isDeclaredApart(Kernel),
                          .IsHandedOut = Index->isHandedOut(Kernel),
                          .IsInLostCode = Unit.LostNames.contains(Kernel->getIdentifier()),
                          .Numbers = Into.list(templateNumbersOf(*Kernel)),
                          .Attributes = attributesOf(Kernel)};
  });
  Made.Survey = Into.later([this, Kernel] { return Survey.bodyOf(Kernel); });
  Made.WithBody = Into.later([this, Kernel] { return function(Kernel); });
}

} // namespace launchlint
