#pragma once

#include "Lower/Lowerer.h"

namespace clang {
class CXXTryStmt;
} // namespace clang

namespace launchlint {

/// Lowers one function's body, or one expression outside any. Each gives null for null.
class CodeLowerer {
public:
  explicit CodeLowerer(Lowerer &Lower) : Lower(Lower), Into(Lower.Into) {}

  ir::Body body(const clang::FunctionDecl *Definition);
  const ir::Node *expression(const clang::Expr *Source) { return unwrapped(Source); }
  /// For template arguments that are no expressions.
  const ir::Node *integer(const llvm::APSInt &Value, clang::QualType Type);
  const ir::Node *name(const clang::ValueDecl *Declared);

private:
  using Nodes = llvm::SmallVector<const ir::Node *, 6>;

  ir::Node *make(ir::Opcode Op, const clang::Stmt *Source,
                 llvm::ArrayRef<const ir::Node *> Operands = {});

  // LowerExpressions.cpp
  ir::Node *unwrapped(const clang::Expr *Source);
  Nodes expressions(llvm::ArrayRef<const clang::Expr *> Sources);
  Nodes operandsOf(const clang::Stmt *Source);
  ir::Node *byKind(const clang::Expr *Source);
  ir::Node *constant(const std::optional<llvm::APSInt> &Value, const clang::Expr *Source);
  ir::Node *unknown(const clang::Expr *Source, llvm::StringRef Reason);
  ir::Node *named(ir::Node *Made, const clang::ValueDecl *Declared);
  ir::Node *lookup(ir::Node *Made, clang::DeclarationName Name, clang::QualType Scope,
                   llvm::ArrayRef<clang::TemplateArgumentLoc> Arguments,
                   const clang::OverloadExpr *Found = nullptr);
  ir::Node *unary(clang::UnaryOperatorKind Operator, const clang::Expr *Operand,
                  const clang::Expr *Source);
  ir::Node *binary(clang::BinaryOperatorKind Operator, const clang::Expr *Left,
                   const clang::Expr *Right, const clang::Expr *Source);
  ir::Node *call(const clang::Expr *Source, const CallSyntax &Syntax);
  ir::Node *launch(const clang::Expr *Source, const ChevronSyntax &Syntax);
  ir::Node *lambda(const clang::LambdaExpr *Source);

  // LauncherCalls.cpp
  ir::Node *launcherCall(const clang::Expr *Source, const CallSyntax &Syntax,
                         const LauncherRow &Row);

  // LowerObjects.cpp
  /// Null unless it makes or converts an object.
  ir::Node *object(const clang::Expr *Source);
  ir::Node *conversion(const clang::CastExpr *Source);
  ir::Node *list(const clang::Expr *Source, llvm::ArrayRef<const clang::Expr *> Items,
                 const clang::Expr *Filler, const clang::FieldDecl *UnionMember);

  // LowerStatements.cpp
  const ir::Node *statement(const clang::Stmt *Source);
  const ir::Node *block(const clang::CompoundStmt *Source);
  const ir::Node *declare(const clang::VarDecl *Variable, const clang::Stmt *Source);
  const ir::Node *label(const clang::Stmt *Label, const clang::Stmt *Labelled);
  const ir::Node *choice(const clang::SwitchStmt *Source);
  const ir::Node *attempt(const clang::CXXTryStmt *Source);
  void addLostCode(clang::SourceLocation Before, Nodes &Statements);
  int64_t numberOf(const clang::Stmt *Label);

  Lowerer &Lower;
  ir::Module &Into;
  struct Target {
    int64_t Number = 0;
    /// Null until the label has been met.
    ir::Node *Lowered = nullptr;
  };
  llvm::SmallDenseMap<const clang::Stmt *, Target, 1> Labels;
  /// Those of them that are no `case`.
  unsigned NamedLabels = 0;
  unsigned Depth = 0;
};

} // namespace launchlint
