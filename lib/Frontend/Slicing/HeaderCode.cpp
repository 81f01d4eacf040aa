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

using NameSet = llvm::DenseSet<const IdentifierInfo *>;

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

  /// As `struct Plan;` and `extern template void run<64>();` do.
  bool onlyAnnounces(TokenRange Code) const {
    return (Tokens.is(Code.Begin, kw_struct, kw_class, kw_union) &&
            Tokens.is(Code.Begin + 2, semi)) ||
           (Tokens.is(Code.Begin, kw_extern) && Tokens.is(Code.Begin + 1, kw_template));
  }

  void survey(const OutlineEntry &Entry) {
    if (isExplicitInstantiation(Entry))
      Instantiated.insert_range(Entry.Names);
    else if (Entry.Body == NoToken)
      Globals.insert_range(variablesIn(Tokens, Entry));
    else if (std::optional<TokenIndex> Name = onlyFunctionOf(Entry);
             Name && isInHeader(Entry) && findIn(Tokens, headOf(Entry), kw_inline))
      InlineBodies[{Tokens.identifier(scopeOf(Tokens, *Name)), Tokens.identifier(*Name)}].push_back(
          Entry.Body);
  }

  /// What may write a global counts even if nothing calls it. So does what uses a kernel, unless it
  /// would have to be instantiated.
  bool matters(const OutlineEntry &Entry) const {
    bool IsInert = isTemplate(Entry) && Entry.Body != NoToken;
    return llvm::any_of(positionsIn(Entry.Whole), [&](TokenIndex I) {
      return Globals.contains(Tokens.identifier(I)) || (!IsInert && concernsKernels(Tokens, I));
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
    bool Waits = !isInstantiated(Whole) && !matters(Whole);
    if (std::optional<TokenIndex> Name = onlyFunctionOf(Whole)) {
      Made.IsMember = Tokens.is(*Name - 1, coloncolon);
      // Any other definition is there for other files to call.
      Waits &= Whole.Body == NoToken || isTemplate(Whole) || findIn(Tokens, Head, kw_inline) ||
               (!Made.IsMember && findIn(Tokens, Head, kw_static, kw_constexpr));
      if (const IdentifierInfo *Scope = Tokens.identifier(scopeOf(Tokens, *Name)))
        Made.Classes = {Scope};
      Made.Entry.Names = {Tokens.identifier(*Name)};
    } else if (std::optional<TokenIndex> Open = classBraceOf(Tokens, Whole)) {
      Waits &= isTemplate(Whole) || !definesObjects(Whole, *Open);
    } else {
      Waits &= isTemplate(Whole) || onlyAnnounces(Head) ||
               findIn(Tokens, Head, kw_typedef, kw_using, kw_enum, kw_constexpr);
    }
    Reach.add(std::move(Made), Waits);
  }

  bool isConst(const OutlineEntry &Method) const {
    TokenRange Head{*functionNameOf(Tokens, Method), headOf(Method).End};
    Head.End = findIn(Tokens, Head, arrow).value_or(Head.End);
    return findIn(Tokens, Head, kw_const).has_value();
  }

  bool isAlias(const OutlineEntry &Member) const {
    TokenIndex First = Member.Whole.Begin;
    return Tokens.is(First, kw_typedef) ||
           (Tokens.is(First, kw_using) && Tokens.is(First + 2, equal));
  }

  bool isStatic(const OutlineEntry &Method) const {
    return findIn(Tokens, headOf(Method), kw_static).has_value();
  }

  /// Those of the method and its overloads, wherever the headers have them.
  llvm::SmallVector<TokenIndex> bodiesOf(const OutlineEntry &Method,
                                         const OutlineEntry &Class) const {
    if (Method.Body != NoToken)
      return {Method.Body};
    llvm::SmallVector<TokenIndex> Bodies;
    for (const IdentifierInfo *Scope : Class.Names)
      llvm::append_range(Bodies, InlineBodies.lookup({Scope, Method.Names.back()}));
    return Bodies;
  }

  /// Whether its code is in sight and tells what may become of the class's fields.
  bool bearsOnFields(const OutlineEntry &Method, const OutlineEntry &Class,
                     const NameSet &Fields) const {
    auto IsOthersField = [&](TokenIndex I) {
      return Tokens.is(I - 1, period, arrow, coloncolon) && !Tokens.is(I - 2, kw_this) &&
             Fields.contains(Tokens.identifier(I));
    };
    return !isTemplate(Class) && llvm::any_of(bodiesOf(Method, Class), [&](TokenIndex Body) {
      return (!isConst(Method) && !isStatic(Method)) ||
             llvm::any_of(positionsIn(Tokens.inside(Body)), IsOthersField);
    });
  }

  void offerMember(OutlineEntry Member, const OutlineEntry &Class, const NameSet &Fields) {
    if (isAlias(Member))
      return Reach.add({std::move(Member), /*IsMember=*/true}, /*Waits=*/true);
    std::optional<TokenIndex> Name = Member.Names.empty() ? std::nullopt : onlyFunctionOf(Member);
    bool Waits = Name && !llvm::is_contained(Class.Names, Tokens.identifier(*Name)) &&
                 !findIn(Tokens, headOf(Member), kw_virtual, kw_friend, kw_typedef, kw_using) &&
                 !bearsOnFields(Member, Class, Fields) && !matters(Member);
    if (Waits)
      Member.Names = {Tokens.identifier(*Name)};
    if (Waits && !isTemplate(Class) && !bodiesOf(Member, Class).empty())
      Harmless.insert(Member.Whole.Begin);
    Reach.add({std::move(Member), /*IsMember=*/true}, Waits);
  }

  void keep(const NameReach::Candidate &Next) {
    const OutlineEntry &Entry = Next.Entry;
    std::optional<TokenIndex> Open = Next.IsMember ? std::nullopt : classBraceOf(Tokens, Entry);
    if (!Open || Tokens.partner(*Open) == *Open || isInstantiated(Entry))
      return Reach.readMentions(Entry.Whole);
    Reach.readMentions({Entry.Whole.Begin, *Open});
    Reach.readMentions({Tokens.partner(*Open), Entry.Whole.End});
    std::vector<OutlineEntry> Members = membersOf(Tokens, *Open);
    NameSet Fields;
    for (const OutlineEntry &Member : Members)
      if (Member.Body == NoToken)
        Fields.insert_range(variablesIn(Tokens, Member));
    for (OutlineEntry &Member : Members)
      offerMember(std::move(Member), Entry, Fields);
  }

  /// A class must still show that it has methods out of sight, and whether they may change it.
  std::string standInFor(const OutlineEntry &Dropped) {
    TokenIndex Class = Tokens.parent(Dropped.Whole.Begin);
    if (Tokens.regionIn(Class) == Region::Namespace || isAlias(Dropped))
      return "";
    bool IsConst = isConst(Dropped);
    if ((!IsConst && Harmless.contains(Dropped.Whole.Begin)) ||
        !HasStandIn.emplace(Class, IsConst).second)
      return "";
    return ("void " + marker::Prefix + "_method ( ) " + (IsConst ? "const ;" : ";")).str();
  }

  const TokenList &Tokens;
  const SourceManager &Sources;
  NameReach Reach;
  /// Variables; and templates that the file instantiates for others, with all their members.
  NameSet Globals, Instantiated;
  /// Of functions that are marked `inline`, by their scope and their name.
  llvm::DenseMap<std::pair<const IdentifierInfo *, const IdentifierInfo *>,
                 llvm::SmallVector<TokenIndex, 1>>
      InlineBodies;
  /// The methods whose code was seen to leave the fields alone.
  llvm::DenseSet<TokenIndex> Harmless;
  std::set<std::pair<TokenIndex, bool>> HasStandIn;
};

} // namespace

void dropUnusedHeaderCode(TokenList &Tokens, const SourceManager &Sources,
                          IdentifierTable &Identifiers) {
  HeaderCutter(Tokens, Sources).run().applyTo(Tokens, Identifiers);
}

} // namespace launchlint
