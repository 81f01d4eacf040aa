#include "Frontend/Slicing/NamesThatMatter.h"
#include "Frontend/Preprocess/Rewrite.h"
#include "Model/LaunchApi.h"
#include "models/launches.h"

using namespace clang;
using namespace clang::tok;

namespace launchlint {
namespace {

/// The token after `std::vector<int>`.
TokenIndex afterName(const TokenList &Tokens, TokenIndex I) {
  while (Tokens.is(I, identifier) && Tokens.is(I + 1, coloncolon))
    I += 2;
  return Tokens.closingAngle(I + 1).value_or(I) + 1;
}

/// Whether it is the likes of `std::vector<int>` alone. Those of variables end in `_v`.
bool isStandardType(const TokenList &Tokens, TokenIndex First) {
  return Tokens.name(First) == "std" && Tokens.is(First + 3, less) &&
         !Tokens.name(First + 2).ends_with("_v") &&
         Tokens.is(afterName(Tokens, First), comma, r_paren);
}

bool beginsParameter(const TokenList &Tokens, TokenIndex First) {
  return isStandardType(Tokens, First) || Tokens.is(First, kw_struct, kw_enum, ellipsis) ||
         isSpecifierKeyword(Tokens[First].getKind()) ||
         (isTypeKeyword(Tokens[First].getKind()) && !Tokens.is(First + 1, l_paren, l_brace)) ||
         (Tokens.is(First, identifier) &&
          Tokens.is(afterName(Tokens, First), identifier, kw_const));
}

/// Whether parentheses after a declared name hold parameters, and not an initialiser.
bool holdsParameters(const TokenList &Tokens, TokenIndex Open) {
  return Tokens.inside(Open).empty() || isTypeKeyword(Tokens[Open + 1].getKind()) ||
         (Tokens.is(Open + 1, identifier) && Tokens.is(afterName(Tokens, Open + 1), star, amp)) ||
         llvm::any_of(Tokens.arguments(Tokens.inside(Open)),
                      [&](TokenRange Each) { return beginsParameter(Tokens, Each.Begin); });
}

/// The `>` that ends a template's parameters, which unlike arguments may hold a `=`.
std::optional<TokenIndex> endOfParameters(const TokenList &Tokens, TokenRange From) {
  int Depth = 0;
  for (TokenIndex I = From.Begin; I < From.End; I = Tokens.after(I)) {
    Depth += Tokens.is(I, less)             ? 1
             : Tokens.is(I, greater)        ? -1
             : Tokens.is(I, greatergreater) ? -2
                                            : 0;
    if (Depth <= 0)
      return I;
  }
  return std::nullopt;
}

/// Where the class or enum ends that a range begins by declaring. Absent for `struct Plan p{};`.
std::optional<TokenIndex> endOfType(const TokenList &Tokens, TokenRange From) {
  unsigned Names = 0;
  for (TokenIndex I = From.Begin + 1; I < From.End; I = Tokens.after(I)) {
    if (Tokens.is(I, colon))
      return findIn(Tokens, {I, From.End}, l_brace, semi);
    // An undeclared macro may stand before the name.
    if (Tokens.is(I, l_brace, semi))
      return Names <= 1 || findIn(Tokens, Tokens.inside(I), semi) ? std::optional(I) : std::nullopt;
    bool IsAttribute = Tokens.is(I - 1, kw___attribute, kw___declspec, kw_alignas) ||
                       isDialectAttribute(Tokens.name(I - 1));
    if (Tokens.is(I, equal) || (Tokens.is(I, l_paren) && !IsAttribute))
      break;
    Names += Tokens.is(I, identifier) && !Tokens.is(I + 1, coloncolon, l_paren) &&
             Tokens.name(I) != "final";
    I = Tokens.closingAngle(I, From.End).value_or(I);
  }
  return std::nullopt;
}

bool declaresOnlyConstants(const TokenList &Tokens, const OutlineEntry &Entry) {
  auto Has = [&](auto... Kinds) {
    for (TokenIndex I = Entry.Whole.Begin; I < Entry.Whole.End; I = Tokens.after(I))
      if (Tokens.is(I, Kinds...))
        return true;
    return false;
  };
  return Has(kw_typedef, kw_using, kw_namespace, kw_constexpr, kw_static_assert) ||
         (Has(kw_const) && !Has(star));
}

class NameFinder {
public:
  explicit NameFinder(const TokenList &Tokens) : Tokens(Tokens) {}

  llvm::DenseSet<const IdentifierInfo *> Found;

  bool run(ArrayRef<OutlineEntry> Outline) {
    for (const OutlineEntry &Entry : Outline)
      if (inProject(Tokens[Entry.Whole.Begin]) && !read(Entry))
        return false;
    while (!Pending.empty())
      for (const OutlineEntry *User : Users.lookup(Pending.pop_back_val()))
        if (!add(*User))
          return false;
    return true;
  }

private:
  bool read(const OutlineEntry &Entry) {
    bool Matters = Entry.Body == NoToken && addVariables(Entry);
    for (TokenIndex I : positionsIn(Entry.Whole)) {
      Matters |= concernsKernels(Tokens, I);
      if (const IdentifierInfo *Name = Tokens.identifier(I))
        if (auto &Known = Users[Name]; Known.empty() || Known.back() != &Entry)
          Known.push_back(&Entry);
    }
    return !Matters || add(Entry);
  }

  /// Adds the variables that a declaration may define. True if they are a class's static members.
  bool addVariables(const OutlineEntry &Entry) {
    if (declaresOnlyConstants(Tokens, Entry))
      return false;
    for (const IdentifierInfo *Name : variablesIn(Tokens, Entry))
      add(Name);
    return llvm::any_of(positionsIn(Entry.Whole), [&](TokenIndex I) {
      return Tokens.is(I, kw_static) && Tokens.regionAt(I) == Region::Class &&
             !Tokens.is(I + 1, kw_const, kw_constexpr);
    });
  }

  void add(const IdentifierInfo *Name) {
    if (Found.insert(Name).second)
      Pending.push_back(Name);
  }

  /// False if the entry holds code that can run without being named.
  bool add(const OutlineEntry &Entry) {
    for (const IdentifierInfo *Name : Entry.Names)
      add(Name);
    return !Entry.Names.empty() || llvm::none_of(positionsIn(Entry.Whole), [&](TokenIndex I) {
      return Tokens.is(I, l_brace) && Tokens.is(I - 1, r_paren, kw_const, kw_noexcept);
    });
  }

  const TokenList &Tokens;
  llvm::DenseMap<const IdentifierInfo *, SmallVector<const OutlineEntry *, 2>> Users;
  SmallVector<const IdentifierInfo *> Pending;
};

} // namespace

SmallVector<const IdentifierInfo *, 2> variablesIn(const TokenList &Tokens,
                                                   const OutlineEntry &Entry) {
  SmallVector<const IdentifierInfo *, 2> Names;
  if (declaresOnlyConstants(Tokens, Entry))
    return Names;
  bool HasValue = false;
  for (TokenIndex I = Entry.Whole.Begin; I < Entry.Whole.End; I = Tokens.after(I)) {
    HasValue |= Tokens.is(I, equal);
    if (!HasValue && Tokens.is(I, less))
      I = (Tokens.is(I - 1, kw_template) ? endOfParameters(Tokens, {I, Entry.Whole.End})
                                         : Tokens.closingAngle(I, Entry.Whole.End))
              .value_or(I);
    if (!HasValue && Tokens.is(I, kw_struct, kw_class, kw_union, kw_enum))
      I = endOfType(Tokens, {I, Entry.Whole.End}).value_or(I);
    bool IsFunction = Tokens.opensParentheses(I + 1) &&
                      (Tokens.is(I - 1, kw_void) || holdsParameters(Tokens, I + 1));
    if (Tokens.is(I, identifier) && !IsFunction &&
        Tokens.is(I + 1, semi, comma, equal, l_square, l_paren, l_brace, kw___attribute) &&
        !Tokens.is(I - 1, kw_struct, kw_class, kw_union, kw_enum, kw_typename, kw_public))
      Names.push_back(Tokens.identifier(I));
    else if (Tokens.is(I, l_paren) && Tokens.is(I + 1, star) && Tokens.is(I + 2, identifier))
      Names.push_back(Tokens.identifier(I + 2));
  }
  return Names;
}

bool kernelsAffectHost(const TokenList &Tokens) {
  for (TokenIndex I = 0; I < Tokens.size(); ++I) {
    if (!inProject(Tokens[I]))
      continue;
    if (Tokens.name(I) == "__managed__")
      return true;
    if (!beginsLaunch(Tokens, I))
      continue;
    for (auto [Head, End] = headAround(Tokens, I); Head < End; Head = Tokens.after(Head))
      if (Tokens.name(Head) == "__global__" || Tokens.name(Head) == "__device__")
        return true;
  }
  return false;
}

bool concernsKernels(const TokenList &Tokens, TokenIndex I) {
  StringRef Name = Tokens.name(I);
  return Name == "__global__" || models::KernelSetters.matches(Name) || beginsLaunch(Tokens, I) ||
         (!Name.empty() && leadsToLaunch(Tokens[I]));
}

bool beginsLaunch(const TokenList &Tokens, TokenIndex I) {
  if (!Tokens.is(I, identifier))
    return opensChevrons(Tokens, I);
  StringRef Name = Tokens.name(I);
  return Name == HipLaunchMacro || isLaunchFunction(Name);
}

std::optional<llvm::DenseSet<const IdentifierInfo *>>
namesThatMatter(const TokenList &Tokens, ArrayRef<OutlineEntry> Outline) {
  NameFinder Finder(Tokens);
  if (!Finder.run(Outline))
    return std::nullopt;
  return std::move(Finder.Found);
}

} // namespace launchlint
