#pragma once

#include "Frontend/Preprocess/Tokens.h"
#include "llvm/ADT/Sequence.h"

namespace clang {
class SourceManager;
} // namespace clang

namespace launchlint {

/// A declaration at namespace scope, as far as its tokens tell without parsing. Where they leave
/// doubt, it has no names and may run on over several declarations.
struct OutlineEntry {
  TokenRange Whole;
  /// The opening brace of a function's body.
  TokenIndex Body = NoToken;
  /// Code that mentions none of these cannot use it. Empty if any code may.
  llvm::SmallVector<const clang::IdentifierInfo *, 2> Names;
};

inline auto positionsIn(TokenRange Range) { return llvm::seq(Range.Begin, Range.End); }

/// Divides all the tokens into entries. The head of a namespace and its closing brace are entries
/// without names.
std::vector<OutlineEntry> outlineOf(const TokenList &Tokens);

/// The same for the inside of the class whose brace opens there.
std::vector<OutlineEntry> membersOf(const TokenList &Tokens, TokenIndex Open);

/// All of an entry but a function's body.
TokenRange headOf(const OutlineEntry &Entry);

/// The head of the outermost function around a token of code.
TokenRange headAround(const TokenList &Tokens, TokenIndex I);

/// The first token of one of the kinds outside brackets.
template <typename... Kinds>
std::optional<TokenIndex> findIn(const TokenList &Tokens, TokenRange Range, Kinds... Wanted) {
  for (TokenIndex I = Range.Begin; I < Range.End; I = Tokens.after(I))
    if (Tokens.is(I, Wanted...))
      return I;
  return std::nullopt;
}

/// The opening brace, if it defines a class.
std::optional<TokenIndex> classBraceOf(const TokenList &Tokens, const OutlineEntry &Entry);
/// The name before a function's parameters, or `operator`.
std::optional<TokenIndex> functionNameOf(const TokenList &Tokens, const OutlineEntry &Entry);
/// The `Pool` of `Pool<T>::take`. `NoToken` for a name without a scope.
TokenIndex scopeOf(const TokenList &Tokens, TokenIndex Name);

bool touchesProject(const TokenList &Tokens, const OutlineEntry &Entry);
/// An included source counts as the file's own code, as in a unity build.
bool isInSource(const clang::Token &Tok, const clang::SourceManager &Sources);

/// Whether the language, Clang or the rewritten tokens use a name without the source spelling it.
bool isImplicitName(const clang::IdentifierInfo *Name);

} // namespace launchlint
