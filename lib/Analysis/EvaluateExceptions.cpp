#include "Analysis/Budgets.h"
#include "Analysis/Evaluator.h"
#include "Analysis/Refusals.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace launchlint {
namespace {

/// Absent where the types do not tell.
std::optional<bool> catches(const CXXCatchStmt *Handler, const Expr *Thrown) {
  if (!Handler->getExceptionDecl())
    return true;
  QualType Caught = Handler->getCaughtType().getNonReferenceType();
  if (!Thrown || Thrown->isTypeDependent() || Caught->isDependentType() ||
      Handler->getExceptionDecl()->isInvalidDecl())
    return std::nullopt;
  if (ASTContext::hasSameUnqualifiedType(Caught, Thrown->getType()))
    return true;
  const CXXRecordDecl *Base = Caught->getAsCXXRecordDecl();
  const CXXRecordDecl *Class = Thrown->getType()->getAsCXXRecordDecl();
  if (Caught->isPointerType() || (Class && (!Class->hasDefinition() || hasUnknownBase(Class))))
    return std::nullopt;
  return Base && Class && Class->isDerivedFrom(Base);
}

} // namespace

llvm::SmallVector<const Stmt *> Evaluator::openHandlers() const {
  llvm::SmallVector<const Stmt *> Handlers;
  for (const Catcher *Open : Catchers)
    for (unsigned Position = 0; Position < Open->Try->getNumHandlers(); ++Position)
      Handlers.push_back(Open->Try->getHandler(Position)->getHandlerBlock());
  return Handlers;
}

void Evaluator::evaluateThrow(const CXXThrowExpr *Throw) {
  bool IsFollowed = true;
  for (Catcher *Open : llvm::reverse(Catchers)) {
    for (unsigned Position = 0; IsFollowed && Position < Open->Try->getNumHandlers(); ++Position) {
      const CXXCatchStmt *Handler = Open->Try->getHandler(Position);
      std::optional<bool> Catches = catches(Handler, Throw->getSubExpr());
      IsFollowed = Catches && Open->Thrown.size() < budget::Throws;
      if (!IsFollowed || !*Catches)
        continue;
      Errors->noteHandler(Handler->getHandlerBlock());
      for (const Frame *Left = Current; Left; Left = Left->Caller)
        if (Left->Destroys)
          Store.forgetEscaped(Symbol::Untracked, "may be written by a destructor", true);
      Open->Thrown.emplace_back(Handler, Store.Now);
      return require(Terms.truth(false));
    }
    Open->IsIncomplete |= !IsFollowed;
  }
  require(Terms.truth(false));
}

void Evaluator::executeTry(const CXXTryStmt *Try) {
  State Start = Store.Now;
  size_t FirstWrite = Store.writes().size(), EffectsBefore = Effects;
  Catcher Open{Try};
  Catchers.push_back(&Open);
  execute(Try->getTryBlock());
  Catchers.pop_back();

  // Code that is not followed may throw anything, at any point.
  bool MayThrowUnseen = Open.IsIncomplete || Effects != EffectsBefore;
  const Lineage *Reads = Read;
  for (Object *Each : Store.writes().drop_front(FirstWrite))
    if (MayThrowUnseen && !Store.hasEnded(Each))
      Start.write(
          Each, Make.unknown(Symbol::Untracked, Each->Name, "is written in a 'try' block", Reads));
  for (unsigned Position = 0; Position < Try->getNumHandlers(); ++Position) {
    const CXXCatchStmt *Handler = Try->getHandler(Position);
    State Finished = Store.leave();
    for (auto &[To, Paths] : Open.Thrown)
      if (To == Handler)
        Store.join(std::move(Paths));
    if (MayThrowUnseen) {
      State Followed = std::exchange(Store.Now, Start);
      const Term *Throws = freshCondition(Symbol::Unseen, "an exception", Reads);
      noteTest(Throws, Handler, nullptr);
      Store.assume(Throws);
      Store.join(std::exchange(Store.Now, std::move(Followed)));
    }
    execute(Handler->getHandlerBlock());
    Store.join(std::exchange(Store.Now, std::move(Finished)));
  }
}

} // namespace launchlint
