#pragma once

#include "clang/AST/ASTContext.h"

namespace launchlint {

/// Folding a constant hides what it is computed from, so that is noted beside it. The keys are
/// those of `ir::Initialiser::Sources`.
class ConstantSources {
public:
  explicit ConstantSources(const clang::ASTContext &Context) : Context(Context) {}

  /// For the project's constants, functions and macros that the code names, and theirs in turn.
  llvm::SmallVector<int64_t> keysIn(const clang::Stmt *Code);
  /// For a literal that a macro supplied.
  unsigned keyOf(clang::SourceLocation Literal);

private:
  class Finder;

  const clang::ASTContext &Context;
  llvm::DenseMap<clang::SourceLocation, unsigned> OfLiterals;
  llvm::DenseMap<const clang::Stmt *, llvm::SmallVector<int64_t>> OfCode;
};

} // namespace launchlint
