#include "Lower/CodeLowerer.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;
using launchlint::ir::Opcode;

namespace launchlint {
namespace {

/// Whether the expression reads a variable of some kind, directly or through local ones.
bool reads(const Stmt *Source, llvm::function_ref<bool(const VarDecl *)> IsMeant,
           unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 4;
  if (!Source || isa<UnaryExprOrTypeTraitExpr>(Source))
    return false;
  const auto *Name = dyn_cast<DeclRefExpr>(Source);
  if (const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr)
    return IsMeant(Variable) || (Variable->hasLocalStorage() && Depth < MaxDepth &&
                                 reads(Variable->getInit(), IsMeant, Depth + 1));
  return llvm::any_of(Source->children(),
                      [&](const Stmt *Part) { return reads(Part, IsMeant, Depth); });
}

/// Whether the expression is a call that may return a reference to a variable that is written.
bool refersToWritten(const Expr *Source, const ProgramIndex &Index) {
  const auto *Call = dyn_cast<CallExpr>(Source->IgnoreImplicit());
  return Call && Call->isLValue() && llvm::any_of(Call->arguments(), [&](const Expr *Argument) {
           const auto *Variable = dyn_cast_or_null<VarDecl>(Argument->getReferencedDeclOfCallee());
           return Variable && Index.isWritten(Variable);
         });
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

} // namespace

ir::Body CodeLowerer::body(const FunctionDecl *Definition) {
  Nodes Initialisers;
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Definition))
    for (const CXXCtorInitializer *Each : Constructor->inits()) {
      ir::Node *Made = make(Opcode::Initialise, nullptr, expressions(Each->getInit()));
      Made->Refers = Lower.field(Each->getMember());
      Made->IsMember = Each->isAnyMemberInitializer();
      Initialisers.push_back(Made);
    }
  return {Into.list(Initialisers), statement(Definition->getBody())};
}

const ir::Node *CodeLowerer::statement(const Stmt *Source) {
  if (!Source || isa<Expr>(Source))
    return expression(cast_or_null<Expr>(Source));
  switch (Source->getStmtClass()) {
  case Stmt::CompoundStmtClass:
    return block(cast<CompoundStmt>(Source));
  case Stmt::NullStmtClass:
    return make(Opcode::Sequence, Source);
  case Stmt::AttributedStmtClass:
    return statement(cast<AttributedStmt>(Source)->getSubStmt());
  case Stmt::DeclStmtClass: {
    Nodes Declared;
    for (const Decl *Each : cast<DeclStmt>(Source)->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Each);
          Variable && !Variable->hasExternalStorage())
        Declared.push_back(declare(Variable, Source));
    return Declared.size() == 1 ? Declared[0] : make(Opcode::Sequence, Source, Declared);
  }
  case Stmt::IfStmtClass: {
    const auto *If = cast<IfStmt>(Source);
    unsigned LabelsBefore = NamedLabels;
    ir::Node *Made = make(Opcode::If, Source,
                          {statement(If->getInit()), declare(If->getConditionVariable(), Source),
                           If->isConsteval() ? integer(llvm::APSInt::get(If->isNegatedConsteval()),
                                                       Lower.Context.BoolTy)
                                             : expression(If->getCond()),
                           statement(If->getThen()), statement(If->getElse())});
    Made->IsConstexpr = If->isConstexpr();
    Made->HoldsLabel = NamedLabels != LabelsBefore;
    return Made;
  }
  case Stmt::SwitchStmtClass:
    return choice(cast<SwitchStmt>(Source));
  case Stmt::ForStmtClass: {
    const auto *For = cast<ForStmt>(Source);
    return make(Opcode::Loop, Source,
                {statement(For->getInit()), declare(For->getConditionVariable(), Source),
                 expression(For->getCond()), expression(For->getInc()), statement(For->getBody())});
  }
  case Stmt::WhileStmtClass: {
    const auto *While = cast<WhileStmt>(Source);
    return make(Opcode::Loop, Source,
                {nullptr, declare(While->getConditionVariable(), Source),
                 expression(While->getCond()), nullptr, statement(While->getBody())});
  }
  case Stmt::DoStmtClass: {
    const auto *Do = cast<DoStmt>(Source);
    ir::Node *Made =
        make(Opcode::Loop, Source,
             {nullptr, nullptr, expression(Do->getCond()), nullptr, statement(Do->getBody())});
    Made->RunsFirst = true;
    return Made;
  }
  case Stmt::CXXForRangeStmtClass: {
    const auto *For = cast<CXXForRangeStmt>(Source);
    ir::Node *Made = make(
        Opcode::Each, Source,
        {statement(For->getInit()), expression(For->getRangeInit()), statement(For->getBody())});
    Made->Refers = Lower.variable(For->getLoopVariable());
    return Made;
  }
  case Stmt::CaseStmtClass:
  case Stmt::DefaultStmtClass:
    return label(Source, cast<SwitchCase>(Source)->getSubStmt());
  case Stmt::LabelStmtClass:
    ++NamedLabels;
    return label(Source, cast<LabelStmt>(Source)->getSubStmt());
  case Stmt::GotoStmtClass: {
    const Stmt *Label = cast<GotoStmt>(Source)->getLabel()->getStmt();
    ir::Node *Made = make(Opcode::Goto, Source);
    Made->Value = numberOf(Label);
    if (ir::Node *Earlier = Labels[Label].Lowered)
      Earlier->IsJumpedBackTo = true;
    return Made;
  }
  case Stmt::IndirectGotoStmtClass:
    return make(Opcode::Abort, Source);
  case Stmt::BreakStmtClass:
    return make(Opcode::Break, Source);
  case Stmt::ContinueStmtClass:
    return make(Opcode::Continue, Source);
  case Stmt::ReturnStmtClass:
    return make(Opcode::Return, Source, operandsOf(Source));
  case Stmt::CXXTryStmtClass:
    return attempt(cast<CXXTryStmt>(Source));
  default:
    return make(Opcode::Assembly, Source, operandsOf(Source));
  }
}

void CodeLowerer::addLostCode(SourceLocation Before, Nodes &Statements) {
  auto Lost = Lower.Unit.LostBefore.find(Before);
  if (Lost == Lower.Unit.LostBefore.end())
    return;
  Nodes Names;
  for (const IdentifierInfo *Each : Lost->second.Names)
    Names.push_back(Into.make<ir::Node>({.Op = Opcode::Text, .Name = Into.text(Each->getName())}));
  ir::Node *Made = make(Opcode::Lost, nullptr, Names);
  Made->MayLeave = Lost->second.MayLeave;
  Statements.push_back(Made);
}

const ir::Node *CodeLowerer::block(const CompoundStmt *Source) {
  Nodes Statements;
  for (const Stmt *Each : Source->body()) {
    if (Into.HasLostCode)
      addLostCode(Each->getBeginLoc(), Statements);
    Statements.push_back(statement(Each));
  }
  addLostCode(Source->getRBracLoc(), Statements);
  return make(Opcode::Block, Source, Statements);
}

const ir::Node *CodeLowerer::declare(const VarDecl *Variable, const Stmt *Source) {
  if (!Variable)
    return nullptr;
  const Expr *Given = Variable->getInit();
  ir::Node *Made = make(Opcode::Declare, Source, expression(Given));
  Made->Refers = Lower.variable(Variable);
  if (Variable->isStaticLocal() && !Variable->isConstexpr()) {
    Made->ReadsParameter = reads(Given, llvm::IsaPred<ParmVarDecl>);
    Made->Varies = Made->ReadsParameter || isa_and_nonnull<CXXNewExpr>(Given) ||
                   reads(Given, [&](const VarDecl *Read) {
                     return !Read->hasLocalStorage() && Lower.Index->isWritten(Read);
                   });
  } else if (Given && Variable->getType()->isReferenceType()) {
    Made->Varies = refersToWritten(Given, *Lower.Index);
  }
  return Made;
}

int64_t CodeLowerer::numberOf(const Stmt *Label) {
  return Labels.try_emplace(Label, Target{Labels.size() + 1}).first->second.Number;
}

const ir::Node *CodeLowerer::label(const Stmt *Label, const Stmt *Labelled) {
  ir::Node *Made = make(Opcode::Label, Label);
  Made->Value = numberOf(Label);
  Labels[Label].Lowered = Made;
  Made->Operands = Into.list(std::array{statement(Labelled)});
  return Made;
}

const ir::Node *CodeLowerer::choice(const SwitchStmt *Source) {
  Nodes Operands{statement(Source->getInit()), declare(Source->getConditionVariable(), Source),
                 expressions(Source->getCond())[0], statement(Source->getBody())};
  size_t FirstCase = Operands.size();
  for (const SwitchCase *Each = Source->getSwitchCaseList(); Each;
       Each = Each->getNextSwitchCase()) {
    const auto *Valued = dyn_cast<CaseStmt>(Each);
    ir::Node *Case = Valued ? make(Opcode::Case, nullptr,
                                   {expressions(Valued->getLHS())[0], expression(Valued->getRHS())})
                            : make(Opcode::Case, nullptr);
    Case->Value = numberOf(Each);
    Operands.push_back(Case);
  }
  // Clang lists the last one first.
  std::reverse(Operands.begin() + FirstCase, Operands.end());
  ir::Node *Made = make(Opcode::Switch, Source, Operands);
  Made->HidesCases = Source->getBody() && hidesCases(Source);
  return Made;
}

const ir::Node *CodeLowerer::attempt(const CXXTryStmt *Source) {
  Nodes Operands{block(Source->getTryBlock())};
  for (unsigned Position = 0; Position < Source->getNumHandlers(); ++Position) {
    const CXXCatchStmt *Handler = Source->getHandler(Position);
    ir::Node *Made = make(Opcode::Catch, Handler, statement(Handler->getHandlerBlock()));
    if (const VarDecl *Caught = Handler->getExceptionDecl()) {
      Made->Type = Lower.type(Caught->getType().getNonReferenceType());
      Made->IsBroken = Caught->isInvalidDecl();
    }
    Operands.push_back(Made);
  }
  return make(Opcode::Try, Source, Operands);
}

} // namespace launchlint
