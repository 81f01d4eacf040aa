#include "Analysis/Evaluator.h"
#include "Analysis/Refusals.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace launchlint {
namespace {

constexpr llvm::StringLiteral LostReason = "is used in code that could not be parsed";

bool jumpsTo(const Stmt *Code, const LabelStmt *Label, bool &LabelSeen) {
  if (!Code)
    return false;
  LabelSeen |= Code == Label;
  if (const auto *Goto = dyn_cast<GotoStmt>(Code))
    return LabelSeen && Goto->getLabel()->getStmt() == Label;
  return llvm::any_of(Code->children(),
                      [&](const Stmt *Part) { return jumpsTo(Part, Label, LabelSeen); });
}

bool isJumpedBackTo(const LabelStmt *Label, const Stmt *Body) {
  bool LabelSeen = false;
  return jumpsTo(Body, Label, LabelSeen);
}

/// Whether an undeclared macro stands where only a label could make it run.
bool hidesCases(const SwitchStmt *Switch) {
  bool IsReached = false;
  for (const Stmt *Each : Switch->getBody()->children()) {
    std::optional<CallSyntax> Call = Each ? asCall(Each) : std::nullopt;
    if (!IsReached && Call && isUndeclared(Call->Callee))
      return true;
    for (; isa_and_nonnull<SwitchCase>(Each); Each = cast<SwitchCase>(Each)->getSubStmt())
      IsReached = true;
    IsReached &= !isa_and_nonnull<BreakStmt, ReturnStmt>(Each);
  }
  return false;
}

/// False for `if (verbose)`, and for a constant `if (mode == 1)`.
bool mayTestLimit(const IfStmt *If, const Term *Holds) {
  const Expr *Test = If->getCond() ? If->getCond()->IgnoreParenImpCasts() : nullptr;
  const auto *Binary = dyn_cast_or_null<BinaryOperator>(Test);
  if (Holds->isConstant())
    return Binary && (Binary->isRelationalOp() || Binary->isLogicalOp());
  return Holds->Operation == Op::Less || nameIn(Test).empty();
}

/// `if constexpr`, or a test of an undeclared trait.
bool isDecidedByCompiler(const IfStmt *If) {
  const Expr *Test = If->getCond()->IgnoreParenImpCasts();
  if (const auto *Not = dyn_cast<UnaryOperator>(Test))
    Test = Not->getSubExpr();
  StringRef Name = nameIn(Test);
  return If->isConstexpr() || (Test->isTypeDependent() && !isa<CXXDependentScopeMemberExpr>(Test) &&
                               (Name == "value" || Name.ends_with("_v")));
}

} // namespace

void Evaluator::execute(const Stmt *Statement) {
  while (isa_and_nonnull<SwitchCase, LabelStmt>(Statement)) {
    arriveAt(Statement);
    const auto *Case = dyn_cast<SwitchCase>(Statement);
    Statement = Case ? Case->getSubStmt() : cast<LabelStmt>(Statement)->getSubStmt();
  }
  // A block that no path enters may still hold a label at which some are waiting.
  if (!Statement ||
      (!Store.Now.isLive() && (Current->Waiting.empty() || !isa<CompoundStmt>(Statement))))
    return;
  ++Steps;
  Reading ByStatement(*this);
  switch (Statement->getStmtClass()) {
  case Stmt::CompoundStmtClass:
    executeBlock(cast<CompoundStmt>(Statement));
    return;
  case Stmt::DeclStmtClass:
    for (const Decl *Each : cast<DeclStmt>(Statement)->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Each); Variable && Store.Now.isLive())
        declare(Variable);
    return;
  case Stmt::IfStmtClass:
    return executeIf(cast<IfStmt>(Statement));
  case Stmt::SwitchStmtClass:
    return executeSwitch(cast<SwitchStmt>(Statement));
  case Stmt::ForStmtClass:
  case Stmt::WhileStmtClass:
  case Stmt::DoStmtClass:
    return executeLoop(Statement);
  case Stmt::CXXForRangeStmtClass:
    return executeRangeFor(cast<CXXForRangeStmt>(Statement));
  case Stmt::CXXTryStmtClass:
    return executeTry(cast<CXXTryStmt>(Statement));
  case Stmt::ReturnStmtClass:
    return executeReturn(cast<ReturnStmt>(Statement));
  case Stmt::BreakStmtClass:
  case Stmt::ContinueStmtClass:
    accountForDestructors();
    if (isa<ContinueStmt>(Statement))
      Errors->noteContinue(Statement);
    if (auto *Exits = isa<BreakStmt>(Statement) ? Current->Breaks : Current->Continues)
      Exits->push_back(Store.leave());
    return;
  case Stmt::GotoStmtClass: {
    State &Waiting = Current->Waiting[cast<GotoStmt>(Statement)->getLabel()->getStmt()];
    Store.join(std::move(Waiting));
    Waiting = Store.leave();
    ++Aborts;
    return;
  }
  case Stmt::IndirectGotoStmtClass:
    return require(Terms.truth(false));
  case Stmt::AttributedStmtClass:
    return execute(cast<AttributedStmt>(Statement)->getSubStmt());
  default:
    break;
  }
  if (const auto *Expression = dyn_cast<Expr>(Statement)) {
    Discarded = withoutMessage(Expression);
    evaluate(Expression);
    return;
  }
  for (const Stmt *Part : Statement->children())
    if (const auto *Operand = dyn_cast_or_null<Expr>(Part))
      Store.forget(evaluate(Operand), Symbol::Unseen, "is written by inline assembly");
}

const Value *Evaluator::executeBlock(const CompoundStmt *Block) {
  unsigned FirstId = Store.nextId();
  const Value *Last = Make.zero();
  bool DestroyedBefore = Current->Destroys;
  bool HasLostCode = !Code.Unit.LostBefore.empty();
  for (const Stmt *Statement : Block->body()) {
    if (HasLostCode)
      accountForLostCode(Statement->getBeginLoc());
    const auto *Expression = dyn_cast<Expr>(Statement);
    if (Expression && Statement == Block->body_back() && Store.Now.isLive()) {
      Discarded = withoutMessage(Expression);
      Last = Store.load(evaluate(Expression));
    } else
      execute(Statement);
  }
  if (HasLostCode)
    accountForLostCode(Block->getRBracLoc());
  accountForDestructors();
  Current->Destroys = DestroyedBefore;
  // A function's own block is released once its result has been read.
  if (!Current->Definition || Block != Current->Definition->getBody())
    Store.release(FirstId);
  return Last;
}

size_t Evaluator::departures() const { return Aborts + Current->Returns.size(); }

void Evaluator::executeIf(const IfStmt *If) {
  execute(If->getInit());
  const Term *Holds = If->isConsteval() ? Terms.truth(If->isNegatedConsteval())
                                        : condition(If->getCond(), If->getConditionVariable());
  // It may be there to keep this very instantiation out of one arm.
  if (Holds->dependsOnOpaque() && !InKernel && Current->Function &&
      Current->Function->isTemplateInstantiation() && isDecidedByCompiler(If))
    Holds = freshCondition(Symbol::Untracked, "a trait");
  decide(Holds, {If->getElse(), If->getThen()}, [&](const Stmt *Arm) {
    execute(Arm);
    if (Arm && mayTestLimit(If, Holds) && (!If->getElse() || Arm == If->getElse()))
      accountForComplaint(Arm);
    return Make.zero();
  });
}

void Evaluator::executeSwitch(const SwitchStmt *Switch) {
  execute(Switch->getInit());
  if (const VarDecl *Declared = Switch->getConditionVariable())
    declare(Declared);
  const Value *Subject = valueOf(Switch->getCond());
  const Lineage *Reads = Terms.join(Read, Current->Steering);
  const auto *Known = dyn_cast<NumberValue>(Subject);
  llvm::SaveAndRestore Steered(Current->Steering,
                               Known && Known->Is->isConstant() ? Reads : Current->Steering);

  llvm::SmallVector<const SwitchCase *> Cases;
  for (const SwitchCase *Each = Switch->getSwitchCaseList(); Each; Each = Each->getNextSwitchCase())
    Cases.push_back(Each);
  const SwitchCase *Default = nullptr;
  auto Compare = [&](BinaryOperatorKind Operator, const Expr *Label) {
    return Make.truth(applyBinary(Operator, Subject, valueOf(Label), Label, QualType()));
  };
  for (const SwitchCase *Each : llvm::reverse(Cases)) {
    const auto *Case = dyn_cast<CaseStmt>(Each);
    if (!Case) {
      Default = Each;
    } else if (Store.Now.isLive()) {
      const Term *Matches = Case->getRHS() ? Terms.both(Compare(BO_GE, Case->getLHS()),
                                                        Compare(BO_LE, Case->getRHS()))
                                           : Compare(BO_EQ, Case->getLHS());
      noteTest(Matches, Switch->getCond(), Reads);
      if (State Taken = Store.fork(Terms.negate(Matches)); Taken.isLive())
        Current->Waiting[Case] = std::move(Taken);
    }
  }
  std::vector<State> Breaks;
  if (Store.Now.isLive() && hidesCases(Switch)) {
    State Others =
        Store.fork(freshCondition(Symbol::Unseen, "a case in a macro", Make.lineageOf(Subject)));
    forgetVariables("may be set by a case in a macro that is not declared", Symbol::Unseen);
    Breaks.push_back(std::exchange(Store.Now, std::move(Others)));
  }
  State Unmatched = Store.leave();
  if (Default && Unmatched.isLive())
    Current->Waiting[Default] = std::exchange(Unmatched, {});

  {
    llvm::SaveAndRestore InSwitch(Current->Breaks, &Breaks);
    execute(Switch->getBody());
  }
  Breaks.push_back(std::exchange(Store.Now, std::move(Unmatched)));
  for (State &Left : llvm::reverse(Breaks))
    Store.join(std::move(Left));
  for (const SwitchCase *Each : Cases)
    Current->Waiting.erase(Each);
}

void Evaluator::accountForDestructors() {
  if (Current->Destroys && Store.Now.isLive())
    Store.forgetEscaped(Symbol::Untracked, "may be written by a destructor", /*AndGlobals=*/true);
}

void Evaluator::arriveAt(const Stmt *Label) {
  if (auto Found = Current->Waiting.find(Label); Found != Current->Waiting.end()) {
    State Arriving = std::move(Found->second);
    Current->Waiting.erase(Found);
    std::swap(Arriving, Store.Now);
    Store.join(std::move(Arriving));
  }
  const auto *Named = dyn_cast<LabelStmt>(Label);
  if (Named && Store.Now.isLive() && Current->Definition &&
      isJumpedBackTo(Named, Current->Definition->getBody()))
    forgetVariables("may change before a 'goto' comes back");
}

void Evaluator::executeReturn(const ReturnStmt *Return) {
  const Value *Result = Make.zero();
  if (const Expr *Returned = Return->getRetValue(); Returned && Current->Definition) {
    QualType Type = Current->Definition->getReturnType();
    Result = Type->isReferenceType() ? evaluate(Returned)
                                     : Make.stamp(initialValue(Type, Returned), placeOf(Returned));
    if (Type->isDependentType() && !Type->getContainedAutoType() &&
        !Current->Definition->isDependentContext() && isa<NumberValue>(Result))
      Result = untracked(Returned, "is returned as a type that is not known");
  }
  accountForDestructors();
  if (Store.Now.isLive())
    Current->Returns.push_back({Store.leave(), Result, Current->OpenLoops > 0});
}

void Evaluator::accountForLostCode(SourceLocation Before) {
  auto Lost = Code.Unit.LostBefore.find(Before);
  if (Lost == Code.Unit.LostBefore.end() || !Store.Now.isLive())
    return;
  llvm::SmallVector<const Value *> Used;
  for (const Frame *Scope = Current; Scope; Scope = Scope->Enclosing) {
    for (const auto &[Variable, Lvalue] : Scope->Variables)
      if (llvm::is_contained(Lost->second.Names, Variable->getIdentifier()))
        Used.push_back(Lvalue);
    if (Scope->This && !Lost->second.Names.empty())
      Used.push_back(Scope->This);
  }
  const Lineage *Reads = nullptr;
  for (const Value *Each : Used)
    Reads = Terms.join(Reads, Make.lineageOf(Each));
  for (const Value *Each : Used)
    Store.forget(Each, Symbol::Unseen, LostReason, Reads);
  Store.forgetEscaped(Symbol::Unseen, LostReason, /*AndGlobals=*/true);
  if (Lost->second.MayLeave)
    mayStop(Symbol::Unseen, "code that could not be parsed", nullptr, Reads);
}

void Evaluator::forgetVariables(StringRef Reason, Symbol::Kind Origin) {
  for (const Frame *Scope = Current; Scope; Scope = Scope->Enclosing) {
    for (const auto &[Declared, Lvalue] : Scope->Variables) {
      const auto *Variable = dyn_cast<VarDecl>(Declared);
      bool Stays =
          Variable && !Variable->getType()->isReferenceType() && !Code.Index.isWritten(Variable);
      Store.forget(Stays ? Store.load(Lvalue) : Lvalue, Origin, Reason, Read);
    }
    if (Scope->This)
      Store.forget(Scope->This, Origin, Reason);
  }
  Store.forgetEscaped(Origin, Reason, /*AndGlobals=*/true);
}

} // namespace launchlint
