#pragma once

#include "Analysis/Memory.h"
#include "Analysis/Syntax.h"

namespace launchlint {

/// A call whose callee and arguments have been evaluated. Lvalues are still references.
struct Call {
  const clang::Expr *Site = nullptr;
  llvm::StringRef Name;
  /// Null where it did not resolve.
  const clang::FunctionDecl *Callee = nullptr;
  const Frame *Bindings = nullptr;
  const Value *Object = nullptr;
  llvm::ArrayRef<const clang::Expr *> Written;
  llvm::SmallVector<const Value *> Arguments;
  /// What an unresolved name may have meant.
  const clang::OverloadExpr *Candidates = nullptr;
  /// The callee is an expression that parsing lost.
  bool IsBroken = false;
  /// How many launches had been recorded before its arguments were evaluated.
  size_t LaunchesBefore = std::numeric_limits<size_t>::max();

  /// Only then do the arguments have the number and the types that the callee is known for.
  bool isResolved() const {
    const auto *Source = llvm::dyn_cast_or_null<clang::CallExpr>(Site);
    return Source && declaresSameEntity(Source->getDirectCallee(), Callee) &&
           !Source->isTypeDependent();
  }
};

/// One activation of a function, or just a scope that binds names.
struct Frame {
  /// Where the names that this frame lacks are looked up: a lambda's surroundings.
  const Frame *Enclosing = nullptr;
  const Frame *Caller = nullptr;
  /// As it was called, and the declaration whose body runs.
  const clang::FunctionDecl *Function = nullptr, *Definition = nullptr;
  const clang::Expr *CalledAt = nullptr;
  const Guard *EnteredUnder = nullptr;
  unsigned Depth = 0;

  const Value *This = nullptr;
  llvm::SmallMapVector<const clang::ValueDecl *, const Value *, 8> Variables;
  /// By name, for code that Clang did not instantiate.
  llvm::SmallMapVector<llvm::StringRef, const Value *, 2> TemplateArguments;

  struct Return {
    State Paths;
    const Value *Result = nullptr;
    bool IsInLoop = false;
  };
  std::vector<Return> Returns;
  /// Paths that jumped, waiting at their `case` or label.
  llvm::SmallDenseMap<const clang::Stmt *, State, 1> Waiting;
  std::vector<State> *Breaks = nullptr, *Continues = nullptr;
  unsigned OpenLoops = 0;
  /// What the enclosing tests have read that came out constant, and so left no trace in a term.
  const Lineage *Steering = nullptr;
  /// It has made an object whose destructor, which is not run, may write something.
  bool Destroys = false;
};

} // namespace launchlint
