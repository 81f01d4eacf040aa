#include "Frontend/Slicing/Factories.h"
#include "models/calls.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace launchlint {
namespace {

/// Clang's limit on depth does not see a recursion that goes through factories.
constexpr unsigned MostRounds = 8;

QualType productOf(const FunctionDecl *Factory) {
  const TemplateArgumentList *Given = Factory->getTemplateSpecializationArgs();
  return Given && Given->size() && Given->get(0).getKind() == TemplateArgument::Type
             ? Given->get(0).getAsType()
             : QualType();
}

void callConstructor(const FunctionDecl *Factory, Sema &S) {
  SourceLocation At = Factory->getPointOfInstantiation();
  llvm::SmallVector<Expr *> Arguments;
  for (const ParmVarDecl *Each : Factory->parameters())
    Arguments.push_back(new (S.Context) OpaqueValueExpr(
        At, Each->getType().getNonReferenceType(), Expr::getValueKindForType(Each->getType())));
  // A class may be incomplete only because a header is missing.
  Sema::SFINAETrap Quietly(S);
  S.BuildCXXTypeConstructExpr(S.Context.getTrivialTypeSourceInfo(productOf(Factory), At), At,
                              Arguments, At, /*ListInitialization=*/false);
  S.DiscardCleanupsInEvaluationContext();
}

} // namespace

void Factories::note(const FunctionDecl *Instance) {
  if (!Instance->isInStdNamespace() || !Instance->getIdentifier() ||
      !models::MakingCalls.matches(Instance->getName()))
    return;
  QualType Product = productOf(Instance);
  const CXXRecordDecl *Class = Product.isNull() ? nullptr : Product->getAsCXXRecordDecl();
  if (Class && !Class->getASTContext().getSourceManager().isInSystemHeader(Class->getLocation()))
    Waiting.push_back(Instance);
}

void Factories::construct(Sema &S) {
  for (unsigned Round = 0; Round < MostRounds && !Waiting.empty(); ++Round) {
    for (const FunctionDecl *Each : std::exchange(Waiting, {}))
      callConstructor(Each, S);
    do
      S.PerformPendingInstantiations();
    while (S.DefineUsedVTables());
  }
}

} // namespace launchlint
