#include "Frontend/Recovery/OpenRecursions.h"
#include "Frontend/ParsedUnit.h"
#include "Frontend/Recovery/Problems.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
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

bool isInUndecidedIf(SourceLocation At, const Stmt *Code, const SourceManager &Sources) {
  const auto *If = dyn_cast_or_null<IfStmt>(Code);
  if (If && If->isConstexpr() && usesUnknown(If->getCond()))
    return Sources.isPointWithin(At, If->getBeginLoc(), If->getEndLoc());
  return Code && llvm::any_of(Code->children(), [&](const Stmt *Inner) {
           return isInUndecidedIf(At, Inner, Sources);
         });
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

bool OpenRecursions::endsAtUnknown(const FunctionDecl *Pattern) {
  auto [Entry, IsNew] = Known.try_emplace(Pattern);
  if (!IsNew)
    return Entry->second;
  const auto *Class = dyn_cast<CXXRecordDecl>(Pattern->getDeclContext());
  const ClassTemplateDecl *Template = Class ? Class->getDescribedClassTemplate() : nullptr;
  return Entry->second = isSpecialisedForUnknown(Pattern->getDescribedFunctionTemplate()) ||
                         hasLostSpecialization(Pattern->getIdentifier()) ||
                         (Template && (isSpecialisedForUnknown(Template) ||
                                       hasLostSpecialization(Template->getIdentifier())));
}

bool OpenRecursions::continuesOne(const FunctionDecl *Requested, const Sema &S) {
  const FunctionDecl *Own = Requested->getTemplateInstantiationPattern();
  // Each function since the last round, and where it asks for the next.
  SmallVector<std::pair<const FunctionDecl *, SourceLocation>> Round;
  SourceLocation At = Requested->getPointOfInstantiation();
  for (const Sema::CodeSynthesisContext &Step : llvm::reverse(S.CodeSynthesisContexts)) {
    const auto *Open = dyn_cast_or_null<FunctionDecl>(Step.Entity);
    const FunctionDecl *Pattern =
        Open && Step.Kind == Sema::CodeSynthesisContext::TemplateInstantiation
            ? Open->getTemplateInstantiationPattern()
            : nullptr;
    if (!Pattern)
      continue;
    Round.emplace_back(Pattern, std::exchange(At, Step.PointOfInstantiation));
    if (Pattern == Own)
      return Open != Requested && llvm::any_of(Round, [&](const auto &Each) {
               auto [Caller, Call] = Each;
               return endsAtUnknown(Caller) ||
                      (Call.isValid() &&
                       isInUndecidedIf(Call, Caller->getBody(), S.getSourceManager()));
             });
  }
  return false;
}

void OpenRecursions::withdraw(FunctionDecl *Requested) {
  Requested->addAttr(
      AnnotateAttr::CreateImplicit(Requested->getASTContext(), marker::PastEnd, nullptr, 0));
  // Clang then takes the next use for the first.
  Requested->setInstantiationIsPending(false);
  if (FunctionTemplateSpecializationInfo *Info = Requested->getTemplateSpecializationInfo())
    Info->setPointOfInstantiation({});
  if (MemberSpecializationInfo *Info = Requested->getMemberSpecializationInfo())
    Info->setPointOfInstantiation({});
}

} // namespace launchlint
