#include "Lower/KernelNames.h"
#include "Lower/Syntax.h"
#include "clang/AST/Mangle.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"

using namespace clang;

namespace launchlint {
namespace {

PrintingPolicy policyFor(const ASTContext &Context, bool PlacesLambdas) {
  PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.SplitTemplateClosers = false;
  Policy.AnonymousTagLocations = PlacesLambdas;
  return Policy;
}

/// GPU compilers number every lambda, as other compilers do only in inline functions: from 1 among
/// those of its scope that have the same parameters.
UnsignedOrNone lambdaNumber(ASTContext &Context, const NamedDecl *Declared) {
  const auto *Lambda = dyn_cast<CXXRecordDecl>(Declared);
  if (!Lambda || !Lambda->isLambda() || Lambda->getLambdaManglingNumber() > 0)
    return std::nullopt;
  auto Parameters = [](const CXXRecordDecl *Closure) {
    const TypeSourceInfo *Written = Closure->getLambdaTypeInfo();
    const auto *Type = Written ? Written->getType()->getAs<FunctionProtoType>() : nullptr;
    return Type ? Type->getParamTypes() : ArrayRef<QualType>();
  };
  unsigned Number = 1;
  for (const Decl *Earlier : Lambda->getDeclContext()->decls()) {
    if (Earlier == Lambda)
      return Number;
    if (const auto *Other = dyn_cast<CXXRecordDecl>(Earlier); Other && Other->isLambda())
      Number += std::ranges::equal(Parameters(Other), Parameters(Lambda), [&](auto A, auto B) {
        return Context.hasSameUnqualifiedType(A, B);
      });
  }
  return std::nullopt;
}

std::unique_ptr<MangleContext> manglerFor(ASTContext &Context) {
  return std::unique_ptr<MangleContext>(
      ItaniumMangleContext::create(Context, Context.getDiagnostics(), lambdaNumber));
}

std::string parametersWithGaps(const FunctionDecl *Kernel) {
  auto Text = [&](const ParmVarDecl *Parameter) -> std::string {
    QualType Type = Parameter->getType().getCanonicalType().getUnqualifiedType();
    return Type->isInstantiationDependentType() ? "?"
                                                : demangledName(Kernel->getASTContext(), Type);
  };
  return "(" + llvm::join(llvm::map_range(Kernel->parameters(), Text), ", ") + ")";
}

} // namespace

std::string shownName(const FunctionDecl *Function) {
  std::string Name;
  llvm::raw_string_ostream Stream(Name);
  Function->getNameForDiagnostic(Stream, policyFor(Function->getASTContext(), false),
                                 /*Qualified=*/false);
  return Name;
}

std::string shownName(const ASTContext &Context, QualType Type) {
  return Type.getAsString(policyFor(Context, false));
}

std::string signatureOf(const FunctionDecl *Kernel) {
  std::string Text;
  llvm::raw_string_ostream Stream(Text);
  Kernel->getNameForDiagnostic(Stream, policyFor(Kernel->getASTContext(), true),
                               /*Qualified=*/true);
  for (const ParmVarDecl *Parameter : Kernel->parameters())
    Text += " " + Parameter->getType().getCanonicalType().getUnqualifiedType().getAsString();
  return Text;
}

std::string demangledName(ASTContext &Context, QualType Type) {
  std::string Symbol;
  llvm::raw_string_ostream Stream(Symbol);
  manglerFor(Context)->mangleCanonicalTypeName(Type.getCanonicalType(), Stream);
  return StringRef(llvm::demangle(Symbol)).split("typeinfo name for ").second.str();
}

std::pair<std::string, std::string> mangledName(const FunctionDecl *Kernel) {
  if (Kernel->isInvalidDecl() || Kernel->getDeclContext()->isDependentContext())
    return {};
  if (const TemplateArgumentList *Arguments = Kernel->getTemplateSpecializationArgs())
    if (llvm::any_of(
            Arguments->asArray(),
            [](const TemplateArgument &Each) { return Each.isInstantiationDependent(); }) ||
        Kernel->getPrimaryTemplate()->getTemplatedDecl()->getType()->containsErrors())
      return {};
  std::unique_ptr<MangleContext> Mangler = manglerFor(Kernel->getASTContext());
  if (!Mangler->shouldMangleDeclName(Kernel))
    return {nameOf(Kernel).str(), ""};
  if (Kernel->getDescribedFunctionTemplate())
    return {Kernel->getQualifiedNameAsString(), parametersWithGaps(Kernel)};
  std::string Name;
  llvm::raw_string_ostream Stream(Name);
  if (!Kernel->isDependentContext() && !Kernel->getType()->isDependentType())
    Mangler->mangleName(GlobalDecl(Kernel), Stream);
  else if (Kernel->getTemplatedKind() == FunctionDecl::TK_NonTemplate)
    Name = Kernel->getQualifiedNameAsString() + parametersWithGaps(Kernel);
  return {Name, ""};
}

} // namespace launchlint
