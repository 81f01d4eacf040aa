#pragma once

#include "Frontend/Preprocess/Tokens.h"
#include <map>

namespace launchlint {

/// Changes to a `TokenList`, by its positions. Texts have spaces between their tokens, and take the
/// location of the token `At`. Those at one place keep their order.
class TokenEdits {
public:
  void replace(TokenRange Old, std::string Text, TokenIndex At) {
    Edits.emplace(Old.Begin, Edit{Old.End, std::move(Text), At});
  }
  void insert(TokenIndex Before, llvm::StringRef Text, TokenIndex At) {
    replace({Before, Before}, Text.str(), At);
  }
  /// Goes ahead of the texts that are there already.
  void insertFirst(TokenIndex Before, llvm::StringRef Text, TokenIndex At) {
    Edits.emplace_hint(Edits.lower_bound(Before), Before, Edit{Before, Text.str(), At});
  }

  /// An edit inside a range that another replaces is left out.
  void applyTo(TokenList &Tokens, clang::IdentifierTable &Identifiers) const;

private:
  struct Edit {
    TokenIndex End;
    std::string Text;
    TokenIndex At;
  };
  std::multimap<TokenIndex, Edit> Edits;
};

} // namespace launchlint
