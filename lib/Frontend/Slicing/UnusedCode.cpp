#include "Frontend/Slicing/UnusedCode.h"
#include "Frontend/Slicing/NameReach.h"
#include "Frontend/Slicing/NamesThatMatter.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;
using namespace clang::tok;

namespace launchlint {
namespace {

/// The `ms` of `10ms`, and of `operator""ms`.
StringRef suffixOf(const Token &Literal) {
  StringRef Text = spellingOf(Literal);
  return Literal.is(numeric_constant)
             ? Text.drop_until([](char C) { return (llvm::isAlpha(C) && C != 'e') || C == '_'; })
             : Text.substr(Text.find_last_of("\"'") + 1);
}

/// Finds the tokens that the project's code can reach by name.
class UseFinder {
public:
  UseFinder(const TokenList &Tokens, const SourceManager &Sources)
      : Tokens(Tokens), Sources(Sources), Reach(Tokens) {}

  TokenList run(bool WithHelpers) {
    std::vector<OutlineEntry> Outline = outlineOf(Tokens);
    if (WithHelpers)
      Matter = namesThatMatter(Tokens, Outline);
    for (const OutlineEntry &Entry : Outline)
      if (classBraceOf(Tokens, Entry))
        ClassNames.insert_range(Entry.Names);
      else if (Tokens.is(Entry.Whole.Begin, kw_enum) && !Entry.Names.empty())
        ClassNames.insert(Entry.Names.front());
    for (const Token &Tok : Tokens.all())
      if (Tok.isLiteral() &&
          (inProject(Tok) || (Tok.is(numeric_constant) && spellingOf(Tok).contains('_'))))
        Suffixes.insert(suffixOf(Tok));
    for (OutlineEntry &Entry : Outline)
      offer(std::move(Entry));
    Reach.run([this](const NameReach::Candidate &Next) { keep(Next.Entry); });

    llvm::sort(Kept, [](TokenRange A, TokenRange B) { return A.Begin < B.Begin; });
    size_t Count = 0;
    for (TokenRange Range : Kept)
      Count += Range.End - Range.Begin;
    std::vector<Token> Used;
    Used.reserve(Count);
    for (TokenRange Range : Kept)
      llvm::append_range(Used, Tokens.all().take_front(Range.End).drop_front(Range.Begin));
    return TokenList(std::move(Used));
  }

private:
  /// Whether Clang parses the body of a function in a system header.
  bool needsBody(const OutlineEntry &Entry) const {
    std::optional<TokenIndex> Deduced = findIn(Tokens, headOf(Entry), kw_decltype);
    return findIn(Tokens, headOf(Entry), kw_constexpr, kw_consteval, kw_auto, kw_try) ||
           (Deduced && Tokens.is(*Deduced + 2, kw_auto)) || leadsToLaunch(Tokens[Entry.Body]);
  }

  /// The classes whose objects a function takes, where it can take nothing else: those of an
  /// operator, and the class templates that arguments are deduced from.
  NameReach::Names classesTakenBy(TokenIndex Name) const {
    NameReach::Names Classes;
    bool IsOperator = Tokens.is(Name, kw_operator);
    std::optional<TokenIndex> Open = findIn(Tokens, {Name + 1 + IsOperator, Name + 5}, l_paren);
    if (!Open)
      return Classes;
    for (TokenRange Parameter : Tokens.arguments(Tokens.inside(*Open))) {
      TokenIndex I = Parameter.Begin + Tokens.is(Parameter.Begin, kw_const);
      while (Tokens.is(I, identifier) && Tokens.is(I + 1, coloncolon))
        I += 2;
      if (ClassNames.contains(Tokens.identifier(I)) && (IsOperator || Tokens.is(I + 1, less)) &&
          !findIn(Tokens, Parameter, equal) &&
          !Tokens.is(Tokens.closingAngle(I + 1).value_or(I) + 1, coloncolon))
        Classes.push_back(Tokens.identifier(I));
    }
    return Classes;
  }

  /// A function of the project's headers that has no bearing on kernels or global variables.
  bool isIdleHelper(const OutlineEntry &Entry) const {
    return Matter && Entry.Body != NoToken && inProject(Tokens[Entry.Whole.Begin]) &&
           !isInSource(Tokens[Entry.Body], Sources) &&
           llvm::none_of(Entry.Names, [&](const auto *Name) { return Matter->contains(Name); });
  }

  void offer(OutlineEntry Entry) {
    if (touchesProject(Tokens, Entry))
      return Reach.add({Entry}, /*Waits=*/isIdleHelper(Entry));
    NameReach::Candidate Made{std::move(Entry)};
    std::optional<TokenIndex> Name = functionNameOf(Tokens, Made.Entry);
    // Such a definition declares nothing, and its body would be skipped.
    if (Name && Made.Entry.Body != NoToken && !needsBody(Made.Entry) &&
        Tokens.is(*Name - 1 - Tokens.is(*Name - 1, tilde), coloncolon))
      return;
    if (Name && Tokens.is(*Name + 1, string_literal) && !suffixOf(Tokens[*Name + 1]).empty() &&
        !Suffixes.contains(suffixOf(Tokens[*Name + 1])))
      return;
    if (Name && Made.Entry.Names.size() <= 1 && !findIn(Tokens, Made.Entry.Whole, kw_requires))
      Made.Classes = classesTakenBy(*Name);
    // A member that is declared again outside its class comes and goes with the first declaration.
    if (Name && Tokens.is(*Name, identifier) && Tokens.is(*Name - 1, coloncolon)) {
      Made.Entry.Names = {Tokens.identifier(*Name)};
      Made.IsMember = true;
    }
    Reach.add(std::move(Made), /*Waits=*/true);
  }

  /// Methods, aliases and constants act only through their names. Other members shape the class.
  void offerMember(OutlineEntry Member, const OutlineEntry &Class) {
    TokenRange Head = headOf(Member);
    bool IsConstructor = llvm::any_of(
        Member.Names, [&](const auto *Name) { return llvm::is_contained(Class.Names, Name); });
    bool IsNamed =
        !IsConstructor && !findIn(Tokens, Head, kw_virtual, tilde, kw_friend) &&
        (Member.Body != NoToken || findIn(Tokens, Head, kw_typedef, kw_using, kw_static) ||
         (functionNameOf(Tokens, Member) && !findIn(Tokens, Head, equal, l_brace)));
    Reach.add({std::move(Member), /*IsMember=*/true}, /*Waits=*/IsNamed);
  }

  void keep(const OutlineEntry &Entry) {
    if (touchesProject(Tokens, Entry))
      return keep(Entry.Whole);
    if (Entry.Body != NoToken && !needsBody(Entry) && Tokens.partner(Entry.Body) > Entry.Body)
      return keepAround(Entry.Body, Entry.Whole);
    std::optional<TokenIndex> Open = classBraceOf(Tokens, Entry);
    if (!Open || Tokens.partner(*Open) == *Open)
      return keep(Entry.Whole, Entry.Names);
    keepAround(*Open, Entry.Whole);
    for (OutlineEntry &Member : membersOf(Tokens, *Open))
      offerMember(std::move(Member), Entry);
  }

  /// Leaves out what is inside one pair of braces.
  void keepAround(TokenIndex Open, TokenRange Whole) {
    keep(TokenRange{Whole.Begin, Open + 1});
    keep(TokenRange{Tokens.partner(Open), Whole.End});
  }

  void keep(TokenRange Range, ArrayRef<const IdentifierInfo *> Declared = {}) {
    Kept.push_back(Range);
    Reach.readMentions(Range, Declared);
  }

  const TokenList &Tokens;
  const SourceManager &Sources;
  NameReach Reach;
  std::optional<llvm::DenseSet<const IdentifierInfo *>> Matter;
  llvm::DenseSet<const IdentifierInfo *> ClassNames;
  llvm::StringSet<> Suffixes;
  std::vector<TokenRange> Kept;
};

} // namespace

TokenList dropUnusedDeclarations(const TokenList &Tokens, const SourceManager &Sources,
                                 bool WithHelpers) {
  return UseFinder(Tokens, Sources).run(WithHelpers);
}

} // namespace launchlint
