#include "Frontend/Recovery/OpenRecursions.h"
#include "Frontend/Recovery/Problems.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/Sequence.h"

using namespace clang;

namespace launchlint {
namespace {

/// An undeclared name is dependent outside any template, and so is a constant that comes from one.
bool usesUnknown(const Stmt *Code) {
  if (const auto *Named = dyn_cast_or_null<DeclRefExpr>(Code))
    return Named->isValueDependent() && !Named->getDecl()->isTemplateParameter() &&
           !Named->getDecl()->getDeclContext()->isDependentContext();
  return Code && (isa<RecoveryExpr>(Code) || llvm::any_of(Code->children(), usesUnknown));
}

bool hasUndecidedIf(const Stmt *Code) {
  const auto *If = dyn_cast_or_null<IfStmt>(Code);
  return Code && ((If && If->isConstexpr() && usesUnknown(If->getCond())) ||
                  llvm::any_of(Code->children(), hasUndecidedIf));
}

bool hasUnknown(const ASTTemplateArgumentListInfo *Written) {
  return Written && llvm::any_of(Written->arguments(), [](const TemplateArgumentLoc &Each) {
           return Each.getArgument().getKind() == TemplateArgument::Expression &&
                  usesUnknown(Each.getSourceExpression());
         });
}

bool isSpecialisedForUnknown(const ClassTemplateDecl *Template) {
  auto IsForUnknown = [](const ClassTemplateSpecializationDecl *Each) {
    return hasUnknown(Each->getTemplateArgsAsWritten());
  };
  SmallVector<ClassTemplatePartialSpecializationDecl *> Partial;
  Template->getPartialSpecializations(Partial);
  return llvm::any_of(Partial, IsForUnknown) ||
         llvm::any_of(Template->specializations(), IsForUnknown);
}

bool isSpecialisedForUnknown(const FunctionTemplateDecl *Template) {
  return Template && llvm::any_of(Template->specializations(), [](const FunctionDecl *Each) {
           return llvm::any_of(Each->redecls(), [](const FunctionDecl *Declared) {
             return hasUnknown(Declared->getTemplateSpecializationArgsAsWritten());
           });
         });
}

} // namespace

/// Clang rejects most specializations for what is unknown, and then keeps nothing of them.
bool OpenRecursions::hasLostSpecialization(const IdentifierInfo *Name) const {
  auto IsAtError = [&](TokenIndex I) {
    return llvm::is_contained(llvm::map_range(Log.Errors, std::mem_fn(&Problems::Entry::At)),
                              Tokens[I].getLocation());
  };
  return Name && !Log.Errors.empty() && llvm::any_of(llvm::seq(Tokens.size()), [&](TokenIndex I) {
           std::optional<TokenIndex> End =
               Tokens.identifier(I) == Name && Tokens.regionAt(I) != Region::Code
                   ? Tokens.closingAngle(I + 1)
                   : std::nullopt;
           return End && llvm::any_of(llvm::seq(I, *End), IsAtError);
         });
}

bool OpenRecursions::hasUnknownEnd(const FunctionDecl *Pattern) {
  auto [Entry, IsNew] = Known.try_emplace(Pattern);
  if (!IsNew)
    return Entry->second;
  const auto *Class = dyn_cast<CXXRecordDecl>(Pattern->getDeclContext());
  const ClassTemplateDecl *Template = Class ? Class->getDescribedClassTemplate() : nullptr;
  return Entry->second = hasUndecidedIf(Pattern->getBody()) ||
                         isSpecialisedForUnknown(Pattern->getDescribedFunctionTemplate()) ||
                         hasLostSpecialization(Pattern->getIdentifier()) ||
                         (Template && (isSpecialisedForUnknown(Template) ||
                                       hasLostSpecialization(Template->getIdentifier())));
}

bool OpenRecursions::continuesOne(const FunctionDecl *Requested, const Sema &S) {
  const FunctionDecl *Own = Requested->getTemplateInstantiationPattern();
  SmallVector<const FunctionDecl *> Round;
  for (const Sema::CodeSynthesisContext &Step : llvm::reverse(S.CodeSynthesisContexts)) {
    const auto *Open = dyn_cast_or_null<FunctionDecl>(Step.Entity);
    const FunctionDecl *Pattern =
        Open && Step.Kind == Sema::CodeSynthesisContext::TemplateInstantiation
            ? Open->getTemplateInstantiationPattern()
            : nullptr;
    if (!Pattern)
      continue;
    Round.push_back(Pattern);
    if (Pattern == Own)
      return Open != Requested &&
             llvm::any_of(Round, [&](const FunctionDecl *Each) { return hasUnknownEnd(Each); });
  }
  return false;
}

} // namespace launchlint
