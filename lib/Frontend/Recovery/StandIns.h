#pragma once

#include "Frontend/Preprocess/Tokens.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"

namespace clang {
class Sema;
} // namespace clang

namespace launchlint {

/// Declares each name that the project uses and nothing declares, as a type or a variable of
/// dependent type. Clang then keeps the code around it as it keeps a template's, and never folds
/// it to a constant.
class StandIns {
public:
  /// `Tokens` must outlive this object, and this object the parse.
  StandIns(clang::Sema &S, const TokenList &Tokens);
  ~StandIns();

  /// What the parser is to read. Just ahead of it, a qualified or template name that turns out
  /// to be unknown is replaced by a single identifier.
  const TokenList &tokens() const;
  /// To be called with each token that the parser reads.
  void follow(const clang::Token &Lexed);

private:
  class Source;
  llvm::IntrusiveRefCntPtr<Source> Self;
};

} // namespace launchlint
