#include "Frontend/Recovery/Losses.h"
#include "Frontend/ParsedUnit.h"
#include "Frontend/Preprocess/Rewrite.h"
#include "Frontend/Recovery/Problems.h"
#include "Model/LaunchApi.h"
#include "models/guards.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/TypeLoc.h"

using namespace clang;

namespace launchlint {
namespace {

bool isJump(const Token &Tok) {
  return Tok.isOneOf(tok::kw_return, tok::kw_throw, tok::kw_break, tok::kw_continue, tok::kw_goto);
}

/// Finds the names and jumps that the AST has, by location, and its blocks.
class Survivors : public DynamicRecursiveASTVisitor {
public:
  llvm::DenseSet<SourceLocation> Kept;
  llvm::DenseMap<SourceLocation, const CompoundStmt *> Blocks;

  bool VisitCompoundStmt(CompoundStmt *Block) override {
    Blocks[Block->getLBracLoc()] = Block;
    return true;
  }
  bool VisitStmt(Stmt *S) override {
    return !isa<ReturnStmt, BreakStmt, ContinueStmt, CXXThrowExpr, LabelStmt>(S) ||
           keep(S->getBeginLoc());
  }
  bool VisitGotoStmt(GotoStmt *S) override {
    return keep(S->getGotoLoc()) && keep(S->getLabelLoc());
  }
  bool VisitNamedDecl(NamedDecl *D) override { return keep(D->getLocation()); }
  bool VisitTypeLoc(TypeLoc Type) override { return keep(Type.getEndLoc()); }
  bool VisitTemplateSpecializationTypeLoc(TemplateSpecializationTypeLoc Type) override {
    return keep(Type.getTemplateNameLoc());
  }
  bool VisitDeclRefExpr(DeclRefExpr *E) override { return keep(E->getLocation()); }
  bool VisitMemberExpr(MemberExpr *E) override { return keep(E->getMemberLoc()); }
  bool VisitOverloadExpr(OverloadExpr *E) override { return keep(E->getNameLoc()); }
  bool VisitDependentScopeDeclRefExpr(DependentScopeDeclRefExpr *E) override {
    return keep(E->getLocation());
  }
  bool VisitCXXDependentScopeMemberExpr(CXXDependentScopeMemberExpr *E) override {
    return keep(E->getMemberLoc());
  }
  bool VisitSizeOfPackExpr(SizeOfPackExpr *E) override { return keep(E->getPackLoc()); }
  bool VisitDesignatedInitExpr(DesignatedInitExpr *E) override {
    for (const DesignatedInitExpr::Designator &Each : E->designators())
      if (Each.isFieldDesignator())
        keep(Each.getFieldLoc());
    return true;
  }
  bool VisitLambdaExpr(LambdaExpr *E) override {
    for (const LambdaCapture &Capture : E->explicit_captures())
      keep(Capture.getLocation());
    return true;
  }
  bool TraverseConstructorInitializer(CXXCtorInitializer *Init) override {
    keep(Init->getSourceLocation());
    return DynamicRecursiveASTVisitor::TraverseConstructorInitializer(Init);
  }

private:
  bool keep(SourceLocation At) {
    if (At.isValid())
      Kept.insert(At);
    return true;
  }
};

class LossFinder {
public:
  LossFinder(const TokenList &Tokens, ParsedUnit &Unit) : Tokens(Tokens), Unit(Unit) {
    for (Decl *Declaration : Unit.Declarations)
      Tree.TraverseDecl(Declaration);
  }

  void run() {
    for (TokenIndex I = 0; I < Tokens.size(); ++I) {
      if (!inProject(Tokens[I]))
        continue;
      if (isLostName(I))
        Unit.LostNames.insert(Tokens.identifier(I));
      else if (const CompoundStmt *Block = blockAt(I); Block && !isLaunch(I))
        scanBlock(I, *Block);
    }
  }

private:
  const CompoundStmt *blockAt(TokenIndex I) const {
    return Tokens.is(I, tok::l_brace) ? Tree.Blocks.lookup(Tokens[I].getLocation()) : nullptr;
  }

  bool isLaunch(TokenIndex Brace) const { return Tokens.name(Brace + 2) == marker::Launch; }

  bool isInAttribute(TokenIndex I) const {
    for (I = Tokens.parent(I); Tokens.is(I, tok::l_paren, tok::l_square); I = Tokens.parent(I))
      if (Tokens.is(I - 1, tok::kw___attribute, tok::kw_alignas) ||
          (Tokens.is(I, tok::l_square) && Tokens.is(I - 1, tok::l_square)))
        return true;
    return false;
  }

  bool isLostName(TokenIndex I) const {
    StringRef Name = Tokens.name(I);
    return !Name.empty() && !Tree.Kept.contains(Tokens[I].getLocation()) &&
           !Tokens.is(I + 1, tok::coloncolon) && !Name.starts_with("__launchlint_") &&
           Name != "override" && Name != "final" && !isInAttribute(I);
  }

  bool isLostJump(TokenIndex I) const {
    return isJump(Tokens[I]) && !Tree.Kept.contains(Tokens[I].getLocation());
  }

  /// Gives each lost token to the first statement that ends after it.
  void scanBlock(TokenIndex Open, const CompoundStmt &Block) {
    ArrayRef<Stmt *> Rest(Block.body_begin(), Block.body_end());
    for (TokenIndex I = Open + 1; I < Tokens.partner(Open); ++I) {
      if (Rest.size() > 1 && Tokens[I].getLocation() == Rest[1]->getBeginLoc())
        Rest = Rest.drop_front();
      if (blockAt(I)) {
        I = Tokens.partner(I);
      } else if (isLostName(I) || isLostJump(I)) {
        addLostToken(Tokens[I],
                     Unit.LostBefore[Rest.empty() ? Block.getRBracLoc() : Rest[0]->getBeginLoc()]);
      }
      if (!Rest.empty() && Tokens[I].getLocation() == Rest[0]->getEndLoc())
        Rest = Rest.drop_front();
    }
  }

  const TokenList &Tokens;
  ParsedUnit &Unit;
  Survivors Tree;
};

bool isLaunchAt(const TokenList &Tokens, TokenIndex I) {
  if (!Tokens.is(I, tok::identifier))
    return opensChevrons(Tokens, I);
  if (Tokens.name(I) == marker::Launch)
    return true;
  // A name before it is a return type.
  return Tokens.is(I + 1, tok::l_paren, tok::less) && Tokens.name(I).size() > 10 &&
         !Tokens.is(I - 1, tok::identifier, tok::period, tok::arrow) &&
         Tokens.regionAt(I) == Region::Code &&
         (isSureToLaunch(Tokens.name(I)) || Tokens.name(I) == HipLaunchMacro);
}

void listLaunches(const TokenList &Tokens, const Problems &Log, ParsedUnit &Unit) {
  llvm::DenseMap<SourceLocation, StringRef> Errors;
  for (const Problems::Entry &Error : Log.Errors)
    if (Error.At.isValid() && !Error.Message.empty())
      Errors.try_emplace(Error.At, Error.Message);
  // The parser skips code right after an error, so the latest one is the likeliest cause.
  StringRef Cause = Log.MissingHeaders.empty() ? StringRef() : Log.MissingHeaders[0].Message;
  for (TokenIndex I = 0; I < Tokens.size(); ++I) {
    if (!inProject(Tokens[I]))
      continue;
    if (StringRef Error = Errors.lookup(Tokens[I].getLocation()); !Error.empty())
      Cause = Error;
    if (isLaunchAt(Tokens, I))
      Unit.Launches.push_back({Tokens[I].getLocation(), opensChevrons(Tokens, I)
                                                            ? "expected 'kernel<<<...>>>(...)'"
                                                            : Cause.str()});
  }
}

} // namespace

void addLostToken(const Token &Tok, LostCode &Into) {
  const IdentifierInfo *Name = Tok.is(tok::identifier) ? Tok.getIdentifierInfo() : nullptr;
  Into.MayLeave |= Name ? models::ExitFunctions.matches(Name->getName()) : isJump(Tok);
  if (Name && !llvm::is_contained(Into.Names, Name))
    Into.Names.push_back(Name);
}

void recordLosses(const TokenList &Tokens, const Problems &Log, ParsedUnit &Unit) {
  listLaunches(Tokens, Log, Unit);
  for (TokenIndex I = 0; I < Tokens.size(); ++I)
    if (inProject(Tokens[I]) && (Tokens.name(I).contains(':') || Tokens.name(I).contains('<')))
      Unit.LongNames[Tokens[I].getLocation()] = Tokens.name(I);
  for (const Problems::Entry &Header : Log.MissingHeaders)
    Unit.MissingHeaders.push_back(Header.Message);
  if (!Log.Errors.empty())
    LossFinder(Tokens, Unit).run();
}

} // namespace launchlint
