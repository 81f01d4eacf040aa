#pragma once

#include "clang/Basic/IdentifierTable.h"
#include "clang/Lex/Token.h"
#include <optional>
#include <vector>

namespace launchlint {

/// Whether a token was written in, or expanded into, one of the project's files. The mark is a
/// flag that only the preprocessor reads, and it has finished.
constexpr auto ProjectFlag = clang::Token::CommaAfterElided;
inline bool inProject(const clang::Token &Tok) { return Tok.getFlag(ProjectFlag); }

/// On a name in the project's code, that it may lead to a launch which the code does not spell. On
/// the brace of a library's function, that its body is followed. The preprocessor is done with this
/// flag too.
constexpr auto LauncherFlag = clang::Token::IgnoredComma;
inline bool leadsToLaunch(const clang::Token &Tok) { return Tok.getFlag(LauncherFlag); }

/// What a pair of braces holds.
enum class Region : uint8_t { Namespace, Class, Code };

/// A position in a `TokenList`. Those before the first and after the last token read as `eof`.
using TokenIndex = int;
constexpr TokenIndex NoToken = -1;

/// Positions from `Begin` up to, and without, `End`.
struct TokenRange {
  TokenIndex Begin = 0, End = 0;
  bool empty() const { return Begin >= End; }
};

/// The preprocessed tokens of a unit, with their brackets matched.
class TokenList {
public:
  TokenList() = default;
  explicit TokenList(std::vector<clang::Token> Tokens);

  TokenIndex size() const { return TokenIndex(Tokens.size()); }
  const clang::Token &operator[](TokenIndex I) const { return holds(I) ? Tokens[I] : End; }
  llvm::ArrayRef<clang::Token> all() const { return Tokens; }
  /// For a change that leaves the brackets as they are, or blanks both of a pair.
  clang::Token &edit(TokenIndex I) { return Tokens[I]; }

  template <typename... Kinds> bool is(TokenIndex I, Kinds... Wanted) const {
    return ((operator[](I).getKind() == Wanted) || ...);
  }
  /// Null unless the token is an identifier.
  const clang::IdentifierInfo *identifier(TokenIndex I) const {
    return is(I, clang::tok::identifier) ? Tokens[I].getIdentifierInfo() : nullptr;
  }
  /// Empty unless the token is an identifier.
  llvm::StringRef name(TokenIndex I) const { return identifier(I) ? identifier(I)->getName() : ""; }

  /// The other bracket of a pair; `I` itself for any other token.
  TokenIndex partner(TokenIndex I) const { return holds(I) ? Links[I].Partner : I; }
  /// The opening bracket of the innermost pair around a token.
  TokenIndex parent(TokenIndex I) const { return holds(I) ? Links[I].Parent : NoToken; }
  /// The neighbours of a token, or of the whole pair that it opens or closes.
  TokenIndex after(TokenIndex I) const { return std::max(I, partner(I)) + 1; }
  TokenIndex before(TokenIndex I) const { return std::min(I, partner(I)) - 1; }
  /// Whether the token opens a complete pair of parentheses.
  bool opensParentheses(TokenIndex I) const { return is(I, clang::tok::l_paren) && partner(I) > I; }
  TokenRange inside(TokenIndex Open) const { return {Open + 1, partner(Open)}; }

  /// The innermost `{` around a token.
  TokenIndex enclosingBrace(TokenIndex I) const;
  /// What the innermost braces around a token of the project hold.
  Region regionAt(TokenIndex I) const { return regionIn(enclosingBrace(I)); }
  Region regionIn(TokenIndex Brace) const {
    return holds(Brace) ? Links[Brace].Holds : Region::Namespace;
  }
  /// The first bracket that is nested beyond the limit.
  TokenIndex tooDeep() const { return TooDeep; }

  /// The token that closes the `<` at `Open`, if what lies between reads as template arguments.
  std::optional<TokenIndex> closingAngle(TokenIndex Open, TokenIndex Limit = INT_MAX) const;
  /// The `<` that the `>` or `>>` at `Close` ends.
  std::optional<TokenIndex> openingAngle(TokenIndex Close) const;
  /// Whether `Close`, which closes `Open`, is a `>>` that closes an earlier `<` too.
  bool isSharedAngle(TokenIndex Open, TokenIndex Close) const {
    return is(Close, clang::tok::greatergreater) && openingAngle(Close) != Open;
  }
  /// The `(` after a name and its template arguments. There is none for `g` in `f<g<T>>(x)`.
  std::optional<TokenIndex> argumentsAfter(TokenIndex Name) const;
  /// Splits at the commas outside brackets and template arguments.
  llvm::SmallVector<TokenRange, 4> arguments(TokenRange List) const;

private:
  struct Link {
    TokenIndex Partner, Parent;
    Region Holds = Region::Code;
  };

  bool holds(TokenIndex I) const { return size_t(I) < Tokens.size(); }
  Region classifyBrace(TokenIndex Open) const;
  static clang::Token endOfFile();

  std::vector<clang::Token> Tokens;
  std::vector<Link> Links;
  clang::Token End = endOfFile();
  TokenIndex TooDeep = NoToken;
};

/// Builds the tokens that replace a list.
class TokenWriter {
public:
  TokenWriter(clang::IdentifierTable &Identifiers, size_t Expected) : Identifiers(Identifiers) {
    Tokens.reserve(Expected + Expected / 8);
  }

  void copy(const clang::Token &Tok) { Tokens.push_back(Tok); }
  /// Appends new tokens in the place of `At`. `Text` has spaces between its tokens, and must
  /// outlive them if it holds a literal.
  void write(llvm::StringRef Text, const clang::Token &At);
  TokenList finish() { return TokenList(std::move(Tokens)); }

private:
  clang::IdentifierTable &Identifiers;
  std::vector<clang::Token> Tokens;
};

/// One token, spelt `Text`, in the place of `At`.
clang::Token makeToken(llvm::StringRef Text, const clang::Token &At,
                       clang::IdentifierTable &Identifiers);

/// Empty for an annotation.
llvm::StringRef spellingOf(const clang::Token &Tok);

/// `int`, `unsigned`, `auto` and the like.
bool isTypeKeyword(clang::tok::TokenKind Kind);
/// `static`, `const`, `typedef` and the like.
bool isSpecifierKeyword(clang::tok::TokenKind Kind);
/// Whether a name is spelt as macros are: no lower-case letter, at least before its last word.
bool looksLikeMacro(llvm::StringRef Name);

} // namespace launchlint
