#include "Frontend/Slicing/HeaderCode.h"
#include "Frontend/ParsedUnit.h"
#include "Frontend/Preprocess/TokenEdits.h"
#include "Frontend/Slicing/NameReach.h"
#include "Frontend/Slicing/NamesThatMatter.h"
#include "llvm/ADT/Twine.h"
#include <set>

using namespace clang;
using namespace clang::tok;

namespace launchlint {
namespace {

class HeaderCutter {
public:
  HeaderCutter(const TokenList &Tokens, const SourceManager &Sources)
      : Tokens(Tokens), Sources(Sources), Reach(Tokens) {}

  TokenEdits run() {
    std::vector<OutlineEntry> Outline = outlineOf(Tokens);
    for (const OutlineEntry &Entry : Outline)
      if (inProject(Tokens[Entry.Whole.Begin]))
        survey(Entry);
    for (OutlineEntry &Entry : Outline)
      if (isInHeader(Entry))
        offer(std::move(Entry));
      else
        Reach.readMentions(Entry.Whole);
    Reach.run([this](const NameReach::Candidate &Next) { keep(Next); });

    TokenEdits Edits;
    for (const NameReach::Candidate &Each : Reach.candidates())
      if (!Each.IsReached)
        Edits.replace(Each.Entry.Whole, standInFor(Each.Entry), Each.Entry.Whole.Begin);
    return Edits;
  }

private:
  bool isInHeader(const OutlineEntry &Entry) const {
    auto IsThere = [&](TokenIndex I) {
      return inProject(Tokens[I]) && !isInSource(Tokens[I], Sources);
    };
    return !Entry.Names.empty() && IsThere(Entry.Whole.Begin) && IsThere(Entry.Whole.End - 1);
  }

  bool isTemplate(const OutlineEntry &Entry) const {
    TokenIndex First = Entry.Whole.Begin;
    return Tokens.is(First, kw_template) && Tokens.is(First + 1, less) &&
           !Tokens.is(First + 2, greater);
  }

  bool isExplicitInstantiation(const OutlineEntry &Entry) const {
    return Tokens.is(Entry.Whole.Begin, kw_template) && !Tokens.is(Entry.Whole.Begin + 1, less);
  }

  void survey(const OutlineEntry &Entry) {
    if (isExplicitInstantiation(Entry))
      Instantiated.insert_range(Entry.Names);
    else if (Entry.Body == NoToken)
      Globals.insert_range(variablesIn(Tokens, Entry));
  }

  /// What may write a global or use a kernel counts even if nothing calls it.
  bool matters(TokenRange Code) const {
    return llvm::any_of(positionsIn(Code), [&](TokenIndex I) {
      return Globals.contains(Tokens.identifier(I)) || concernsKernels(Tokens, I);
    });
  }

  bool isInstantiated(const OutlineEntry &Entry) const {
    return llvm::any_of(Entry.Names, [&](const auto *Name) { return Instantiated.contains(Name); });
  }

  /// The one function that an entry declares, by the place of its name.
  std::optional<TokenIndex> onlyFunctionOf(const OutlineEntry &Entry) const {
    std::optional<TokenIndex> Name = functionNameOf(Tokens, Entry);
    if (!Name || !Tokens.is(*Name, identifier) || Tokens.is(*Name - 1, tilde) ||
        Tokens.identifier(*Name) != Entry.Names.back())
      return std::nullopt;
    return Entry.Body != NoToken || variablesIn(Tokens, Entry).empty() ? Name : std::nullopt;
  }

  /// Their initialisers run, whether or not anything names the class.
  bool definesObjects(const OutlineEntry &Class, TokenIndex Open) const {
    auto IsInlineVariable = [&](const OutlineEntry &Member) {
      return Member.Body == NoToken && findIn(Tokens, Member.Whole, kw_inline);
    };
    return (!Tokens.is(Tokens.after(Open), semi) && !Tokens.is(Class.Whole.Begin, kw_typedef)) ||
           llvm::any_of(membersOf(Tokens, Open), IsInlineVariable);
  }

  void offer(OutlineEntry Entry) {
    NameReach::Candidate Made{std::move(Entry)};
    const OutlineEntry &Whole = Made.Entry;
    TokenRange Head = headOf(Whole);
    bool Waits = !isInstantiated(Whole) && !matters(Whole.Whole);
    if (std::optional<TokenIndex> Name = onlyFunctionOf(Whole)) {
      Made.IsMember = Tokens.is(*Name - 1, coloncolon);
      // Any other definition is there for other files to call.
      Waits &= Whole.Body == NoToken || isTemplate(Whole) ||
               (!Made.IsMember && findIn(Tokens, Head, kw_inline, kw_static, kw_constexpr));
      if (const IdentifierInfo *Scope = Tokens.identifier(scopeOf(Tokens, *Name)))
        Made.Classes = {Scope};
      Made.Entry.Names = {Tokens.identifier(*Name)};
    } else if (std::optional<TokenIndex> Open = classBraceOf(Tokens, Whole)) {
      Waits &= isTemplate(Whole) || !definesObjects(Whole, *Open);
    } else {
      Waits &=
          isTemplate(Whole) || findIn(Tokens, Head, kw_typedef, kw_using, kw_enum, kw_constexpr);
    }
    Reach.add(std::move(Made), Waits);
  }

  void offerMember(OutlineEntry Member, const OutlineEntry &Class) {
    std::optional<TokenIndex> Name = Member.Names.empty() ? std::nullopt : onlyFunctionOf(Member);
    // A method's body tells what may become of the fields, unless it is a template's.
    bool Waits = Name && !llvm::is_contained(Class.Names, Tokens.identifier(*Name)) &&
                 !findIn(Tokens, headOf(Member), kw_virtual, kw_friend, kw_typedef, kw_using) &&
                 (Member.Body == NoToken || isTemplate(Class)) && !matters(Member.Whole);
    if (Waits)
      Member.Names = {Tokens.identifier(*Name)};
    Reach.add({std::move(Member), /*IsMember=*/true}, Waits);
  }

  void keep(const NameReach::Candidate &Next) {
    const OutlineEntry &Entry = Next.Entry;
    std::optional<TokenIndex> Open = Next.IsMember ? std::nullopt : classBraceOf(Tokens, Entry);
    if (!Open || Tokens.partner(*Open) == *Open || isInstantiated(Entry))
      return Reach.readMentions(Entry.Whole);
    Reach.readMentions({Entry.Whole.Begin, *Open});
    Reach.readMentions({Tokens.partner(*Open), Entry.Whole.End});
    for (OutlineEntry &Member : membersOf(Tokens, *Open))
      offerMember(std::move(Member), Entry);
  }

  /// A class must still show that it has methods out of sight, and whether they may change it.
  std::string standInFor(const OutlineEntry &Dropped) {
    TokenIndex Class = Tokens.parent(Dropped.Whole.Begin);
    TokenRange Head = headOf(Dropped);
    if (Tokens.regionIn(Class) == Region::Namespace)
      return "";
    Head.Begin = *functionNameOf(Tokens, Dropped);
    Head.End = findIn(Tokens, Head, arrow).value_or(Head.End);
    bool IsConst = findIn(Tokens, Head, kw_const).has_value();
    if (!HasStandIn.emplace(Class, IsConst).second)
      return "";
    return ("void " + marker::Prefix + "_method ( ) " + (IsConst ? "const ;" : ";")).str();
  }

  const TokenList &Tokens;
  const SourceManager &Sources;
  NameReach Reach;
  /// Variables; and templates that the file instantiates for others, with all their members.
  llvm::DenseSet<const IdentifierInfo *> Globals, Instantiated;
  std::set<std::pair<TokenIndex, bool>> HasStandIn;
};

} // namespace

void dropUnusedHeaderCode(TokenList &Tokens, const SourceManager &Sources,
                          IdentifierTable &Identifiers) {
  HeaderCutter(Tokens, Sources).run().applyTo(Tokens, Identifiers);
}

} // namespace launchlint
