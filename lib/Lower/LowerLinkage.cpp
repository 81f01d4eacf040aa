#include "Lower/CodeLowerer.h"
#include <set>

using namespace clang;

namespace launchlint {
namespace {

/// A lambda, or a private method of a class that has all its code in sight.
bool isOnlyCalledHere(const FunctionDecl *Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Function);
  if (!Method || Method->getParent()->isLambda())
    return Method != nullptr;
  return Method->getAccess() == AS_private && !Method->isVirtual() &&
         !Method->getParent()->hasFriends() &&
         llvm::all_of(Method->getParent()->methods(), [](const CXXMethodDecl *Each) {
           return Each->isImplicit() || Each->isDeleted() || Each->isDefaulted() ||
                  definitionOf(Each);
         });
}

bool isDefinedOnce(const VarDecl *Variable) {
  const VarDecl *Defined = Variable->getDefinition();
  for (const VarDecl *Each : Variable->redecls())
    if (!Defined && Each->isThisDeclarationADefinition())
      Defined = Each;
  return Defined && !Defined->isImplicit() && !Defined->isInline();
}

std::string qualifiedName(const NamedDecl *Declared, const PrintingPolicy &Policy) {
  const auto *Function = dyn_cast<FunctionDecl>(Declared);
  const auto *Variable = dyn_cast<VarDecl>(Declared);
  if (Function ? Function->isExternC() : Variable->isExternC())
    return nameOf(Declared).str();
  std::string Name;
  llvm::raw_string_ostream Stream(Name);
  if (const auto *Around = dyn_cast<FunctionDecl>(Declared->getDeclContext());
      Around && Variable && Variable->isStaticLocal())
    Stream << qualifiedName(Around, Policy) << Around->getType().getAsString(Policy) << "::";
  Declared->getNameForDiagnostic(Stream, Policy, /*Qualified=*/true);
  return Name;
}

} // namespace

bool isExported(const FunctionDecl *Function) {
  TemplateSpecializationKind Kind = Function->getTemplateSpecializationKind();
  if (!Function->isExternallyVisible() || Function->isDependentContext() ||
      isOnlyCalledHere(Function))
    return false;
  return Kind == TSK_ExplicitInstantiationDefinition ||
         (!Function->isInlined() && !isTemplateInstantiation(Kind));
}

ir::Lazy<ir::LinkName> Lowerer::linkName(const NamedDecl *Declared) {
  return Into.later([this, Declared] {
    PrintingPolicy Policy = Context.getPrintingPolicy();
    Policy.AnonymousTagLocations = false;
    const DeclContext *Around = Declared->getDeclContext()->getRedeclContext();
    ir::LinkName Made{Into.text(qualifiedName(Declared, Policy)),
                      Into.text(nameOf(dyn_cast<NamedDecl>(Around)))};
    const auto *Function = dyn_cast<FunctionDecl>(Declared);
    Made.IsC = Function && Function->isExternC();
    if (Function)
      Made.Parameters = listOf(Function->parameters(), [&](const ParmVarDecl *Each) {
        QualType Type = Each->getType().getCanonicalType().getUnqualifiedType();
        return Each->isInvalidDecl() || Type->isInstantiationDependentType()
                   ? StringRef()
                   : Into.text(Type.getAsString(Policy));
      });
    return Made;
  });
}

ir::Usage Lowerer::usage(const NamedDecl *Declared) {
  if (const auto *Variable = dyn_cast<VarDecl>(Declared))
    return {.Is = variable(Variable), .IsExported = isDefinedOnce(Variable)};
  const auto *Function = cast<FunctionDecl>(Declared);
  const auto *Shared = Index->shared().find(Declared);
  const ProgramIndex::Function &About =
      Shared == Index->shared().end() ? Index->about(Function) : Shared->second;
  const FunctionDecl *Definition = definitionOf(Function);
  return {.Is = function(Function),
          .Users = listOf(About.Callers, [&](const FunctionDecl *Each) { return function(Each); }),
          .IsExported = Definition && isExported(Definition),
          .IsAddressTaken = About.IsAddressTaken};
}

void Lowerer::describeLinkage() {
  using Spelt = llvm::MapVector<StringRef, llvm::SmallVector<const NamedDecl *, 1>>;
  ir::Lazy<Spelt> ByName = Into.later([this] {
    Spelt Made;
    for (const FunctionDecl *Each : llvm::make_first_range(Index->functions()))
      if (!isKernel(Each))
        Made[spellingOf(Each)].push_back(Each);
    for (const NamedDecl *Each : llvm::make_first_range(Index->shared()))
      Made[spellingOf(Each)].push_back(Each);
    return Made;
  });
  Into.Usages = Into.table<StringRef>([this, ByName](StringRef Name) {
    return Into.now(ir::NameUsage{
        listOf(ByName->lookup(Name), [&](const NamedDecl *Each) { return usage(Each); }),
        Unit.LostNames.contains(&Context.Idents.get(Name))});
  });
  Into.Names = Into.later([this, ByName] {
    std::set<StringRef> All;
    for (StringRef Each : llvm::make_first_range(*ByName))
      All.insert(Each);
    for (const IdentifierInfo *Each : Unit.LostNames)
      if (Each)
        All.insert(Each->getName());
    return listOf(All, [&](StringRef Each) { return Into.text(Each); });
  });
}

} // namespace launchlint
