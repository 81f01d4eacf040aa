#pragma once

#include "clang/Lex/Token.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include <optional>

namespace clang {
class Lexer;
class MacroInfo;
class Preprocessor;
} // namespace clang

namespace launchlint {

/// Spares the preprocessor the bodies in system headers that Clang would skip.
class SystemBodies {
public:
  explicit SystemBodies(clang::Preprocessor &PP) : PP(PP) {}

  /// Moves it to the closing brace, if the `{` that it has just given out opens such a body.
  void stepOver(const clang::Token &Brace, llvm::ArrayRef<clang::Token> Before);

private:
  std::optional<clang::SourceLocation> endOfBody(clang::Lexer &Raw);
  bool mustBeExpanded(const clang::IdentifierInfo *Name);

  clang::Preprocessor &PP;
  llvm::DenseMap<const clang::MacroInfo *, bool> Judged;
};

} // namespace launchlint
