#include "Analysis/Library/Variants.h"
#include "Analysis/Library/Containers.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace launchlint {
namespace {

constexpr Key IndexKey{"index()"};

const CXXRecordDecl *variantIn(QualType Type) {
  const CXXRecordDecl *Class =
      Type->isPointerType() ? Type->getPointeeCXXRecordDecl() : Type->getAsCXXRecordDecl();
  return Class && Class->isInStdNamespace() && nameOf(Class) == "variant" ? Class : nullptr;
}

const Term *indexOf(Evaluator &Run, const Value *Variant, const CXXRecordDecl *Class) {
  const Term *Index = Run.Make.term(Run.Make.part(Run.Store.load(Variant), IndexKey), SizeType);
  if (Index->Unknown)
    Run.Terms.meaningOf(Index).Most = Number(elementTypesOf(Class).size()) - 1;
  return Index;
}

const Value *construct(Evaluator &Run, const Call &Made, const CXXRecordDecl *Class) {
  llvm::SmallVector<QualType> Types = elementTypesOf(Class);
  const QualType *Chosen = llvm::find_if(Types, [&](QualType Each) {
    return Made.Written.size() == 1 &&
           ASTContext::hasSameUnqualifiedType(Each, Made.Written[0]->getType());
  });
  if (Chosen == Types.end())
    return nullptr;
  int64_t Position = Chosen - Types.begin();
  return Run.Make.record({{IndexKey, Run.Make.integer(Position, SizeType)},
                          {Run.Make.index(Position), Run.load(Made.Arguments[0])}},
                         Run.Make.uninitialised("an alternative"));
}

} // namespace

const Value *callVariant(Evaluator &Run, const Call &Made) {
  if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Made.Callee)) {
    const CXXRecordDecl *Class = Method->getParent();
    if (!Class->isInStdNamespace() || nameOf(Class) != "variant")
      return nullptr;
    if (isa<CXXConstructorDecl>(Method))
      return construct(Run, Made, Class);
    return Made.Name == "index" && Made.Object ? Run.Make.number(indexOf(Run, Made.Object, Class))
                                               : nullptr;
  }
  if (!isOneOf(Made.Name, {"holds_alternative", "get", "get_if"}) || !Made.isResolved() ||
      Made.Written.size() != 1)
    return nullptr;
  const CXXRecordDecl *Class = variantIn(Made.Written[0]->getType());
  std::optional<int64_t> Position = Class ? positionAskedOf(Made.Callee, Class) : std::nullopt;
  if (!Position)
    return nullptr;
  const Value *Variant = Made.Name == "get_if" ? Run.Store.dereference(Run.load(Made.Arguments[0]))
                                               : Made.Arguments[0];
  const Term *Holds = Run.Terms.equals(indexOf(Run, Variant, Class), *Position);
  if (Made.Name == "holds_alternative")
    return Run.Make.number(Holds);
  const Value *Alternative = Run.Store.member(Variant, Run.Make.index(*Position));
  if (Made.Name == "get_if")
    return Run.Make.merge(Holds, Run.Store.addressOf(Alternative), Run.Make.zero());
  Run.countEffect();
  if (!Holds->dependsOnOpaque())
    Run.require(Holds);
  return Alternative;
}

} // namespace launchlint
