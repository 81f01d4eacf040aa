#include "Frontend/Preprocess/Tokens.h"
#include "Frontend/ParseLimits.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;
using namespace clang::tok;

namespace launchlint {
namespace {

/// How far a guess about angle brackets or a declaration's head looks, which keeps them linear.
constexpr int LongestGuess = 1000;

TokenKind openerOf(TokenKind Closer) {
  return Closer == r_paren ? l_paren : Closer == r_square ? l_square : l_brace;
}

TokenKind punctuator(StringRef Text) {
  return llvm::StringSwitch<TokenKind>(Text)
#define PUNCTUATOR(Name, Spelling) .Case(Spelling, tok::Name)
#include "clang/Basic/TokenKinds.def"
      .Default(unknown);
}

} // namespace

Token TokenList::endOfFile() {
  Token Tok;
  Tok.startToken();
  Tok.setKind(eof);
  return Tok;
}

TokenList::TokenList(std::vector<Token> Source) : Tokens(std::move(Source)), Links(Tokens.size()) {
  TokenIndex Open = NoToken;
  unsigned Depth = 0;
  for (TokenIndex I = 0; I < size(); ++I) {
    TokenKind Kind = Tokens[I].getKind();
    Links[I] = {I, Open};
    if (Kind == l_paren || Kind == l_square || Kind == l_brace) {
      if (Kind == l_brace && inProject(Tokens[I]))
        Links[I].Holds = classifyBrace(I);
      Open = I;
      if (++Depth > parse_limits::BracketDepth && TooDeep == NoToken)
        TooDeep = I;
    } else if (Kind == r_paren || Kind == r_square || Kind == r_brace) {
      // Braces are trusted most: one closes whatever was left open inside it.
      for (; Kind == r_brace && is(Open, l_paren, l_square); Open = parent(Open))
        --Depth;
      if (!is(Open, openerOf(Kind)))
        continue;
      Links[Open].Partner = I;
      Links[I] = {Open, parent(Open)};
      Open = parent(Open);
      --Depth;
    }
  }
}

Region TokenList::classifyBrace(TokenIndex Open) const {
  if (is(Open - 1, string_literal))
    return Region::Namespace;
  for (TokenIndex I = Open - 1; I > Open - LongestGuess; I = before(I)) {
    if (is(I, kw_namespace))
      return Region::Namespace;
    if (is(I, kw_struct, kw_class, kw_union))
      return is(I - 1, kw_enum) ? Region::Code : Region::Class;
    if (is(I, greater, greatergreater))
      I = openingAngle(I).value_or(I);
    bool IsParameterList =
        is(I, r_paren) && !is(before(I), kw___attribute, kw_alignas, kw_decltype, kw___declspec);
    if (IsParameterList || is(I, eof, semi, l_brace, r_brace, l_paren, equal))
      break;
  }
  return Region::Code;
}

TokenIndex TokenList::enclosingBrace(TokenIndex I) const {
  do
    I = parent(I);
  while (is(I, l_paren, l_square));
  return I;
}

std::optional<TokenIndex> TokenList::closingAngle(TokenIndex Open, TokenIndex Limit) const {
  if (!is(Open, less))
    return std::nullopt;
  int Depth = 1, Steps = 0;
  for (TokenIndex I = Open + 1; I < Limit && ++Steps < LongestGuess; I = after(I)) {
    if (is(I, eof, semi, r_paren, r_square, r_brace, equal))
      break;
    // `a < b && c > d` is far more common than a logical operator in a template argument.
    if (is(I, ampamp, pipepipe) && Depth == 1 && !is(I + 1, greater, greatergreater, comma) &&
        Open + 2 >= I)
      break;
    if (is(I, less) && is(I - 1, tok::identifier, kw_static_cast, kw_reinterpret_cast, kw_template))
      ++Depth;
    Depth -= is(I, greater) ? 1 : is(I, greatergreater) ? 2 : 0;
    if (Depth <= 0)
      return I;
  }
  return std::nullopt;
}

std::optional<TokenIndex> TokenList::openingAngle(TokenIndex Close) const {
  int Depth = 0, Steps = 0;
  for (TokenIndex I = Close; ++Steps < LongestGuess; I = before(I)) {
    if (is(I, eof, semi, l_paren, l_square, l_brace))
      break;
    Depth += is(I, greater) ? 1 : is(I, greatergreater) ? 2 : 0;
    if (is(I, less) && is(I - 1, tok::identifier, kw_static_cast, kw_template) && --Depth == 0)
      return I;
  }
  return std::nullopt;
}

std::optional<TokenIndex> TokenList::argumentsAfter(TokenIndex Name) const {
  TokenIndex Last = closingAngle(Name + 1).value_or(Name);
  if (!is(Last + 1, l_paren) || isSharedAngle(Name + 1, Last))
    return std::nullopt;
  return Last + 1;
}

SmallVector<TokenRange, 4> TokenList::arguments(TokenRange List) const {
  SmallVector<TokenRange, 4> Parts;
  TokenIndex Begin = List.Begin;
  for (TokenIndex I = Begin; I < List.End; I = after(I)) {
    if (is(I, comma)) {
      Parts.push_back({Begin, I});
      Begin = I + 1;
    } else if (std::optional<TokenIndex> Close = closingAngle(I, List.End)) {
      // An operand after the `>` shows that these were comparisons.
      if (!is(I - 1, numeric_constant, r_paren) &&
          !is(*Close + 1, tok::identifier, numeric_constant))
        I = *Close;
    }
  }
  if (!List.empty())
    Parts.push_back({Begin, List.End});
  return Parts;
}

Token makeToken(StringRef Text, const Token &At, IdentifierTable &Identifiers) {
  Token Tok;
  Tok.startToken();
  Tok.setLocation(At.getLocation());
  Tok.setLength(Text.size());
  Tok.setFlagValue(ProjectFlag, inProject(At));
  Tok.setFlag(Token::DisableExpand);
  if (Text.front() == '"' || llvm::isDigit(Text.front())) {
    Tok.setKind(Text.front() == '"' ? string_literal : numeric_constant);
    Tok.setLiteralData(Text.begin());
  } else if (TokenKind Kind = punctuator(Text); Kind != unknown) {
    Tok.setKind(Kind);
  } else {
    IdentifierInfo &Name = Identifiers.get(Text);
    Tok.setKind(Name.getTokenID());
    Tok.setIdentifierInfo(&Name);
  }
  return Tok;
}

void TokenWriter::write(StringRef Text, const Token &At) {
  for (StringRef Word : llvm::split(Text, ' '))
    Tokens.push_back(makeToken(Word, At, Identifiers));
}

bool isTypeKeyword(TokenKind Kind) {
  return llvm::is_contained({kw_void, kw_bool, kw_char, kw_short, kw_int, kw_long, kw_float,
                             kw_double, kw_signed, kw_unsigned, kw_auto, kw_wchar_t, kw___int128},
                            Kind);
}

bool isSpecifierKeyword(TokenKind Kind) {
  return llvm::is_contained({kw_const, kw_volatile, kw_static, kw_extern, kw_inline, kw_constexpr,
                             kw_typedef, kw_virtual, kw_explicit, kw_friend, kw_mutable,
                             kw_register, kw_thread_local, kw_restrict},
                            Kind);
}

StringRef spellingOf(const Token &Tok) {
  if (Tok.isAnnotation())
    return "";
  if (Tok.isLiteral())
    return {Tok.getLiteralData(), Tok.getLiteralData() ? Tok.getLength() : 0};
  if (const char *Punctuator = tok::getPunctuatorSpelling(Tok.getKind()))
    return Punctuator;
  return Tok.getIdentifierInfo() ? Tok.getIdentifierInfo()->getName() : "";
}

bool looksLikeMacro(StringRef Name) {
  auto IsCapitals = [](StringRef Part) {
    return Part.size() > 1 && llvm::none_of(Part, llvm::isLower) &&
           llvm::any_of(Part, llvm::isUpper);
  };
  return IsCapitals(Name) || (Name.count('_') > 1 && IsCapitals(Name.rsplit('_').first));
}

} // namespace launchlint
