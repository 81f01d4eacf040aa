#include "Frontend/Slicing/UnusedCode.h"
#include "Frontend/Slicing/NamesThatMatter.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include <deque>

using namespace clang;
using namespace clang::tok;

namespace launchlint {
namespace {

using Names = SmallVector<const IdentifierInfo *, 2>;

/// A declaration that waits for a name to be mentioned.
struct Candidate {
  OutlineEntry Entry;
  bool IsMember = false;
  /// A function then waits for all of these, one after the other.
  Names Classes;
  bool IsKept = false;
};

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
      : Tokens(Tokens), Sources(Sources) {}

  TokenList run() {
    std::vector<OutlineEntry> Outline = outlineOf(Tokens);
    Matter = namesThatMatter(Tokens, Outline);
    for (const OutlineEntry &Entry : Outline)
      if (classBraceOf(Entry))
        ClassNames.insert_range(Entry.Names);
      else if (Tokens.is(Entry.Whole.Begin, kw_enum) && !Entry.Names.empty())
        ClassNames.insert(Entry.Names.front());
    for (const Token &Tok : Tokens.all())
      if (Tok.isLiteral() &&
          (inProject(Tok) || (Tok.is(numeric_constant) && spellingOf(Tok).contains('_'))))
        Suffixes.insert(suffixOf(Tok));
    for (OutlineEntry &Entry : Outline)
      offer(std::move(Entry));
    while (!Pending.empty())
      keep(*Pending.pop_back_val());

    llvm::sort(Kept, [](TokenRange A, TokenRange B) { return A.Begin < B.Begin; });
    std::vector<Token> Used;
    for (TokenRange Range : Kept)
      llvm::append_range(Used, Tokens.all().take_front(Range.End).drop_front(Range.Begin));
    return TokenList(std::move(Used));
  }

private:
  /// The first of the keywords outside brackets.
  template <typename... Kinds>
  std::optional<TokenIndex> findIn(TokenRange Range, Kinds... Wanted) const {
    for (TokenIndex I = Range.Begin; I < Range.End; I = Tokens.after(I))
      if (Tokens.is(I, Wanted...))
        return I;
    return std::nullopt;
  }

  std::optional<TokenIndex> classBraceOf(const OutlineEntry &Entry) const {
    std::optional<TokenIndex> Open = findIn(Entry.Whole, l_brace);
    bool IsClass = Open && Entry.Body == NoToken && !Entry.Names.empty() &&
                   !Tokens.is(*Open - 1, equal) &&
                   findIn({Entry.Whole.Begin, *Open}, kw_struct, kw_class) &&
                   !findIn({Entry.Whole.Begin, *Open}, kw_enum, kw_constexpr);
    return IsClass ? Open : std::nullopt;
  }

  /// Whether Clang parses the body of a function in a system header.
  bool needsBody(const OutlineEntry &Entry) const {
    std::optional<TokenIndex> Deduced = findIn(headOf(Entry), kw_decltype);
    return findIn(headOf(Entry), kw_constexpr, kw_consteval, kw_auto, kw_try) ||
           (Deduced && Tokens.is(*Deduced + 2, kw_auto)) || leadsToLaunch(Tokens[Entry.Body]);
  }

  /// The name before a function's parameters, or `operator`.
  std::optional<TokenIndex> functionNameOf(const OutlineEntry &Entry) const {
    if (std::optional<TokenIndex> Operator = findIn(headOf(Entry), kw_operator))
      return Operator;
    for (TokenIndex I = Entry.Whole.Begin; I < headOf(Entry).End; I = Tokens.after(I))
      if (Tokens.is(I + 1, l_paren) && llvm::is_contained(Entry.Names, Tokens.identifier(I)))
        return I;
    return std::nullopt;
  }

  /// The classes whose objects a function takes, where it can take nothing else: those of an
  /// operator, and the class templates that arguments are deduced from.
  Names classesTakenBy(TokenIndex Name) const {
    Names Classes;
    bool IsOperator = Tokens.is(Name, kw_operator);
    std::optional<TokenIndex> Open = findIn({Name + 1 + IsOperator, Name + 5}, l_paren);
    if (!Open)
      return Classes;
    for (TokenRange Parameter : Tokens.arguments(Tokens.inside(*Open))) {
      TokenIndex I = Parameter.Begin + Tokens.is(Parameter.Begin, kw_const);
      while (Tokens.is(I, identifier) && Tokens.is(I + 1, coloncolon))
        I += 2;
      if (ClassNames.contains(Tokens.identifier(I)) && (IsOperator || Tokens.is(I + 1, less)) &&
          !findIn(Parameter, equal) &&
          !Tokens.is(Tokens.closingAngle(I + 1).value_or(I) + 1, coloncolon))
        Classes.push_back(Tokens.identifier(I));
    }
    return Classes;
  }

  /// A function of the project's headers that has no bearing on kernels or global variables.
  bool isIdleHelper(const OutlineEntry &Entry) const {
    return Matter && Entry.Body != NoToken && inProject(Tokens[Entry.Whole.Begin]) &&
           !Sources.isWrittenInMainFile(
               Sources.getExpansionLoc(Tokens[Entry.Body].getLocation())) &&
           llvm::none_of(Entry.Names, [&](const auto *Name) { return Matter->contains(Name); });
  }

  void offer(OutlineEntry Entry) {
    Candidate &Made = All.emplace_back(Candidate{std::move(Entry)});
    if (touchesProject(Tokens, Made.Entry))
      return isIdleHelper(Made.Entry) ? awaitAny(Made) : Pending.push_back(&Made);
    std::optional<TokenIndex> Name = functionNameOf(Made.Entry);
    // Such a definition declares nothing, and its body would be skipped.
    if (Name && Made.Entry.Body != NoToken && !needsBody(Made.Entry) &&
        Tokens.is(*Name - 1 - Tokens.is(*Name - 1, tilde), coloncolon))
      return;
    if (Name && Tokens.is(*Name + 1, string_literal) && !suffixOf(Tokens[*Name + 1]).empty() &&
        !Suffixes.contains(suffixOf(Tokens[*Name + 1])))
      return;
    if (Name && Made.Entry.Names.size() <= 1 && !findIn(Made.Entry.Whole, kw_requires))
      Made.Classes = classesTakenBy(*Name);
    // A member that is declared again outside its class comes and goes with the first declaration.
    if (Name && Tokens.is(*Name, identifier) && Tokens.is(*Name - 1, coloncolon)) {
      Made.Entry.Names = {Tokens.identifier(*Name)};
      Made.IsMember = true;
    }
    awaitAny(Made);
  }

  /// Methods, aliases and constants act only through their names. Other members shape the class.
  void offerMember(OutlineEntry Member, const OutlineEntry &Class) {
    TokenRange Head = headOf(Member);
    bool IsConstructor = llvm::any_of(
        Member.Names, [&](const auto *Name) { return llvm::is_contained(Class.Names, Name); });
    bool IsNamed = !IsConstructor && !findIn(Head, kw_virtual, tilde, kw_friend) &&
                   (Member.Body != NoToken || findIn(Head, kw_typedef, kw_using, kw_static) ||
                    (functionNameOf(Member) && !findIn(Head, equal, l_brace)));
    Candidate &Made = All.emplace_back(Candidate{std::move(Member), /*IsMember=*/true});
    IsNamed ? awaitAny(Made) : Pending.push_back(&Made);
  }

  bool isMentioned(const IdentifierInfo *Name, bool AsMember = false) const {
    // A precompiled header may declare what is defined here, or call it from a template.
    return Mentioned.contains(Name) || (AsMember && MentionedMembers.contains(Name)) ||
           Name->isFromAST() || isImplicitName(Name);
  }

  void awaitAny(Candidate &Waits) {
    const auto &Own = Waits.Entry.Names;
    if (Own.empty() ||
        llvm::any_of(Own, [&](const auto *Name) { return isMentioned(Name, Waits.IsMember); }))
      return awaitClasses(Waits);
    for (const IdentifierInfo *Name : Own)
      Waiting[Name].push_back(&Waits);
  }

  void awaitClasses(Candidate &Waits) {
    llvm::erase_if(Waits.Classes, [&](const auto *Name) { return isMentioned(Name); });
    (Waits.Classes.empty() ? Pending : Waiting[Waits.Classes.front()]).push_back(&Waits);
  }

  void keep(Candidate &Next) {
    if (std::exchange(Next.IsKept, true))
      return;
    const OutlineEntry &Entry = Next.Entry;
    if (touchesProject(Tokens, Entry))
      return keep(Entry.Whole);
    if (Entry.Body != NoToken && !needsBody(Entry) && Tokens.partner(Entry.Body) > Entry.Body)
      return keepAround(Entry.Body, Entry.Whole);
    std::optional<TokenIndex> Open = classBraceOf(Entry);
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
    for (TokenIndex I : positionsIn(Range)) {
      const IdentifierInfo *Name = Tokens.identifier(I);
      if (!Name || Mentioned.contains(Name))
        continue;
      bool InSystem = !inProject(Tokens[I]);
      // One line of a system header may declare dozens of functions.
      if (InSystem && Tokens.is(I + 1, l_paren) && Tokens.parent(I) == Tokens.parent(Range.Begin) &&
          !Tokens.is(I - 1, coloncolon) && llvm::is_contained(Declared, Name))
        continue;
      bool IsMember = Tokens.is(I - 1, period) ||
                      (Tokens.is(I - 1, arrow) && Tokens.is(I - 2, identifier, kw_this));
      if ((IsMember ? MentionedMembers : Mentioned).insert(Name).second)
        for (Candidate *Waits : Waiting.lookup(Name))
          if (Waits->IsMember || !IsMember)
            awaitClasses(*Waits);
    }
  }

  const TokenList &Tokens;
  const SourceManager &Sources;
  std::optional<llvm::DenseSet<const IdentifierInfo *>> Matter;
  llvm::DenseSet<const IdentifierInfo *> ClassNames, Mentioned, MentionedMembers;
  llvm::StringSet<> Suffixes;
  std::deque<Candidate> All;
  llvm::DenseMap<const IdentifierInfo *, SmallVector<Candidate *, 2>> Waiting;
  SmallVector<Candidate *, 2> Pending;
  std::vector<TokenRange> Kept;
};

} // namespace

TokenList dropUnusedDeclarations(const TokenList &Tokens, const SourceManager &Sources) {
  return UseFinder(Tokens, Sources).run();
}

} // namespace launchlint
