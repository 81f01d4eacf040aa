#include "Frontend/Slicing/TokenOutline.h"
#include "Frontend/FileKind.h"
#include "Frontend/ParsedUnit.h"
#include "Frontend/Preprocess/Rewrite.h"
#include "models/parsing.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;
using namespace clang::tok;

namespace launchlint {
namespace {

/// Where the head of a namespace or of `extern "C" {` ends, if one begins at `I`.
std::optional<TokenIndex> endOfScopeHead(const TokenList &Tokens, TokenIndex I) {
  if (Tokens.is(I, kw_extern) && Tokens.is(I + 1, string_literal) && Tokens.is(I + 2, l_brace))
    return I + 3;
  if (!Tokens.is(I + Tokens.is(I, kw_inline), kw_namespace))
    return std::nullopt;
  while (!Tokens.is(I, l_brace, semi, eof))
    I = Tokens.after(I);
  return std::min(I + 1, Tokens.size());
}

class DeclarationReader {
public:
  explicit DeclarationReader(const TokenList &Tokens) : Tokens(Tokens) {}

  OutlineEntry read(TokenIndex Begin) {
    TokenIndex I = Entry.Whole.Begin = Begin;
    while (Entry.Body == NoToken && !Tokens.is(I, semi, r_brace, eof)) {
      follow(I);
      I = Tokens.after(I);
    }
    if (IsOpaque || Angles || (Entry.Body == NoToken && !Tokens.is(I, semi)))
      Entry.Names.clear();
    Entry.Whole.End = I + (I == Begin || Tokens.is(I, semi));
    return std::move(Entry);
  }

private:
  /// Which part of a declarator the tokens are in.
  enum class Part : uint8_t { Head, Bases, AfterParameters, Trailing, Initialiser };

  void follow(TokenIndex I) {
    // Operators and using-directives act without their declaration being named.
    IsOpaque |= Tokens.is(I, kw_operator, kw_namespace) || Tokens[I].isAnnotation() ||
                (Tokens.is(I, kw_enum) && Tokens.is(I - 1, kw_using));
    HasEnum |= Tokens.is(I, kw_enum);
    HasRequires |= Tokens.is(I, kw_requires);
    IsOpaque |= HasRequires;
    if (Tokens.is(I, less))
      // libstdc++ has templates whose names are keywords to Clang, such as `__is_scalar`.
      Angles +=
          Tokens.is(I - 1, identifier, kw_template) || spellingOf(Tokens[I - 1]).starts_with("__");
    else if (Tokens.is(I, greater, greatergreater) && !Tokens.is(I - 1, kw_operator))
      Angles -= Tokens.is(I, greater) ? 1 : 2;
    else if (Tokens.is(I, l_brace))
      followBrace(I);
    else if (!Angles)
      followOutsideAngles(I);
    IsOpaque |= Angles < 0;
  }

  void followOutsideAngles(TokenIndex I) {
    if (Tokens.is(I, kw_operator))
      In = Part::AfterParameters;
    else if (Tokens.is(I, equal) && !Tokens.is(I - 1, kw_operator))
      In = Part::Initialiser;
    else if (Tokens.is(I, colon) && In == Part::Head)
      In = Part::Bases;
    else if (Tokens.is(I, colon, arrow) && In == Part::AfterParameters)
      In = Part::Trailing;
    else if (In == Part::AfterParameters && Tokens.is(I, identifier))
      // The parentheses were those of an unknown macro, and the declaration follows.
      IsOpaque = true;
    else if (Tokens.is(I, comma) && In != Part::Bases && In != Part::Trailing)
      In = Part::Head;
    else if (Tokens.is(I, l_paren) && In == Part::Head)
      followParentheses(I);
    else if (Tokens.is(I, identifier) && In == Part::Head && mayBeDeclared(I))
      Entry.Names.push_back(Tokens.identifier(I));
  }

  void followParentheses(TokenIndex Open) {
    if (Tokens.is(Open - 1, kw___attribute, kw___declspec, kw_alignas, kw_decltype, kw_typeof) ||
        isDialectAttribute(Tokens.name(Open - 1)))
      return;
    if (Tokens.is(Open + 1, star) && Tokens.is(Open + 2, identifier) &&
        Tokens.is(Open + 3, r_paren) && Tokens.opensParentheses(Open + 4) &&
        Tokens.is(Tokens.after(Open + 4), semi)) {
      Entry.Names.push_back(Tokens.identifier(Open + 2));
      In = Part::AfterParameters;
      return;
    }
    // In `void (&name)(int)` and the like, the name lies inside.
    if (!Tokens.is(Open - 1, identifier, greater, greatergreater) || followsClassKey(Open - 1) ||
        Tokens.is(Open + 1, star, amp) || Tokens.is(Tokens.after(Open), l_paren, l_square))
      IsOpaque = true;
    else
      In = Part::AfterParameters;
  }

  void followBrace(TokenIndex Open) {
    IsOpaque |= Angles || Tokens.partner(Open) == Open;
    // What follows a member's initialiser or a try block belongs to the same function.
    if ((In == Part::AfterParameters || In == Part::Trailing) && !Angles && !HasRequires &&
        !Tokens.is(Tokens.after(Open), comma, l_brace, ellipsis, kw_catch))
      Entry.Body = Open;
    else if (In == Part::Bases)
      In = Part::Head;
    if (HasEnum && Entry.Body == NoToken)
      for (TokenIndex I = Open + 1; I < Tokens.partner(Open); I = Tokens.after(I))
        if (Tokens.is(I, identifier) && Tokens.is(I - 1, l_brace, comma))
          Entry.Names.push_back(Tokens.identifier(I));
  }

  bool followsClassKey(TokenIndex I) const {
    return Tokens.is(I - 1, kw_struct, kw_class, kw_union);
  }

  /// As in `struct Plan final {`, which `int final{};` resembles.
  bool isClassSpecifier(TokenIndex I) const {
    return Tokens.name(I) == "final" && Tokens.is(I + 1, colon, l_brace) &&
           findIn(Tokens, {Entry.Whole.Begin, I}, kw_struct, kw_class, kw_union);
  }

  /// False for a type or a scope that the declaration only uses.
  bool mayBeDeclared(TokenIndex I) const {
    if (isClassSpecifier(I))
      return false;
    if ((followsClassKey(I) && !Tokens.is(I + 1, star, amp)) || Tokens.name(I + 1) == "final")
      return true;
    if (std::optional<TokenIndex> Close = Tokens.closingAngle(I + 1);
        Close && Tokens.is(*Close + 1, identifier, star, amp, ampamp))
      return false;
    return !Tokens.is(I + 1, identifier, coloncolon, star, amp, ampamp) &&
           !isTypeKeyword(Tokens[I + 1].getKind()) &&
           !isSpecifierKeyword(Tokens[I + 1].getKind()) && !isDialectKeyword(Tokens.name(I));
  }

  const TokenList &Tokens;
  OutlineEntry Entry;
  Part In = Part::Head;
  int Angles = 0;
  bool IsOpaque = false, HasRequires = false, HasEnum = false;
};

} // namespace

std::vector<OutlineEntry> outlineOf(const TokenList &Tokens) {
  std::vector<OutlineEntry> Entries;
  for (TokenIndex I = 0; I < Tokens.size(); I = Entries.back().Whole.End) {
    if (std::optional<TokenIndex> End = endOfScopeHead(Tokens, I))
      Entries.emplace_back().Whole = {I, *End};
    else
      Entries.push_back(DeclarationReader(Tokens).read(I));
  }
  return Entries;
}

std::vector<OutlineEntry> membersOf(const TokenList &Tokens, TokenIndex Open) {
  std::vector<OutlineEntry> Entries;
  for (TokenIndex I = Open + 1; I < Tokens.partner(Open); I = Entries.back().Whole.End) {
    if (Tokens.is(I, kw_public, kw_protected, kw_private) && Tokens.is(I + 1, colon))
      Entries.emplace_back().Whole = {I, I + 2};
    else
      Entries.push_back(DeclarationReader(Tokens).read(I));
    // An undeclared macro before a body may stand for a constructor's head.
    if (inProject(Tokens[I]) && Entries.back().Body == Tokens.after(I + 1) &&
        looksLikeMacro(Tokens.name(I)))
      Entries.back().Names.clear();
  }
  return Entries;
}

TokenRange headOf(const OutlineEntry &Entry) {
  return {Entry.Whole.Begin, Entry.Body == NoToken ? Entry.Whole.End : Entry.Body};
}

TokenRange headAround(const TokenList &Tokens, TokenIndex I) {
  while (Tokens.regionAt(I) == Region::Code)
    I = Tokens.enclosingBrace(I);
  TokenIndex Before = I - 1;
  while (!Tokens.is(Before, semi, l_brace, r_brace, eof))
    Before = Tokens.before(Before);
  return {Before + 1, I};
}

std::optional<TokenIndex> classBraceOf(const TokenList &Tokens, const OutlineEntry &Entry) {
  std::optional<TokenIndex> Open = findIn(Tokens, Entry.Whole, l_brace);
  bool IsClass = Open && Entry.Body == NoToken && !Entry.Names.empty() &&
                 !Tokens.is(*Open - 1, equal) &&
                 findIn(Tokens, {Entry.Whole.Begin, *Open}, kw_struct, kw_class) &&
                 !findIn(Tokens, {Entry.Whole.Begin, *Open}, kw_enum, kw_constexpr);
  return IsClass ? Open : std::nullopt;
}

std::optional<TokenIndex> functionNameOf(const TokenList &Tokens, const OutlineEntry &Entry) {
  if (std::optional<TokenIndex> Operator = findIn(Tokens, headOf(Entry), kw_operator))
    return Operator;
  for (TokenIndex I = Entry.Whole.Begin; I < headOf(Entry).End; I = Tokens.after(I))
    if (Tokens.is(I + 1, l_paren) && llvm::is_contained(Entry.Names, Tokens.identifier(I)))
      return I;
  return std::nullopt;
}

TokenIndex scopeOf(const TokenList &Tokens, TokenIndex Name) {
  TokenIndex Last = Name - 2 - Tokens.is(Name - 1, tilde);
  if (!Tokens.is(Last + 1, coloncolon))
    return NoToken;
  if (Tokens.is(Last, greater, greatergreater))
    Last = Tokens.openingAngle(Last).value_or(Name) - 1;
  return Tokens.is(Last, identifier) ? Last : NoToken;
}

bool touchesProject(const TokenList &Tokens, const OutlineEntry &Entry) {
  return llvm::any_of(positionsIn(Entry.Whole), [&](TokenIndex I) { return inProject(Tokens[I]); });
}

bool isInSource(const Token &Tok, const SourceManager &Sources) {
  SourceLocation At = Sources.getExpansionLoc(Tok.getLocation());
  return Sources.isWrittenInMainFile(At) || kindOf(Sources.getFilename(At)).isSource();
}

bool isImplicitName(const IdentifierInfo *Name) {
  return Name->getName().starts_with(marker::Prefix) ||
         models::ImplicitNames.matches(Name->getName());
}

} // namespace launchlint
