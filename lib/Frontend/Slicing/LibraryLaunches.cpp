#include "Frontend/Slicing/LibraryLaunches.h"
#include "Frontend/CodeMap.h"
#include "Frontend/Slicing/NamesThatMatter.h"
#include "models/launchers.h"
#include "models/launches.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;
using namespace clang::tok;

namespace launchlint {
namespace {

using NameSet = llvm::DenseSet<const IdentifierInfo *>;

StringRef lastPartOf(StringRef Name) { return Name.substr(Name.rfind(':') + 1); }

/// The path below the library's folder; empty for a file of no such library.
StringRef pathInLibrary(StringRef Path) {
  for (size_t Slash = Path.rfind('/'); Slash != StringRef::npos; Slash = Path.rfind('/', Slash))
    if (models::FollowedHeaders.matches(Path.substr(Slash + 1)))
      return Path.substr(Slash + 1).split('/').second;
  return "";
}

class Search {
public:
  Search(TokenList &Tokens, const SourceManager &Sources) : Tokens(Tokens) {
    for (OutlineEntry &Entry : outlineOf(Tokens)) {
      const Token &First = Tokens[Entry.Whole.Begin];
      if (inProject(First))
        continue;
      StringRef Path =
          pathInLibrary(Sources.getFilename(Sources.getExpansionLoc(First.getLocation())));
      if (Path.empty())
        continue;
      Declared.insert_range(Entry.Names);
      for (TokenIndex I : positionsIn(Entry.Whole))
        if (Tokens.is(I, coloncolon, period, arrow, kw_template) && Tokens.is(I + 1, identifier))
          UsedMembers.insert(Tokens.identifier(I + 1));
      // Its utilities fill and compare tensors, with launches that no caller has a say in.
      if (!Path.starts_with("util/"))
        read(std::move(Entry));
    }
  }

  NameSet UsedMembers, Declared;

  /// Adds to `Names` what the project's code can reach a launch by.
  void run(llvm::DenseSet<SourceLocation> &Followed, NameSet &Names) {
    auto Follow = [&](const OutlineEntry &Entry) {
      for (TokenIndex I : positionsIn(headOf(Entry)))
        Followed.insert(Tokens[I].getLocation());
    };
    NameSet Launching;
    for (bool HasGrown = true; std::exchange(HasGrown, false);)
      for (const auto &[Entry, Outermost] : OnHost)
        if (!leadsToLaunch(Tokens[Entry.Body]) && launches(Entry.Body, Launching)) {
          HasGrown = true;
          Follow(Entry);
          Tokens.edit(Entry.Body).setFlag(LauncherFlag);
          Launching.insert_range(Entry.Names);
          if (Outermost)
            Names.insert(Outermost);
        }
    for (const OutlineEntry &Entry : Sizers) {
      Follow(Entry);
      Tokens.edit(Entry.Body).setFlag(LauncherFlag);
    }
    for (const OutlineEntry &Entry : Kernels) {
      Follow(Entry);
      Names.insert_range(Entry.Names);
    }
    for (bool HasGrown = true; std::exchange(HasGrown, false);)
      for (auto [Class, Base] : Bases)
        HasGrown |= Names.contains(Base) && Names.insert(Class).second;
  }

private:
  bool headHas(const OutlineEntry &Entry, StringRef Word) const {
    return llvm::any_of(positionsIn(headOf(Entry)),
                        [&](TokenIndex I) { return Tokens.name(I) == Word; });
  }

  void read(OutlineEntry Entry) {
    if (Entry.Body != NoToken) {
      const IdentifierInfo *Name = Entry.Names.empty() ? nullptr : Entry.Names.back();
      return readFunction(std::move(Entry), Name);
    }
    TokenIndex Open = Tokens.partner(Entry.Whole.End - 2);
    if (!Tokens.is(Open, l_brace) || Open < Entry.Whole.Begin)
      return;
    const IdentifierInfo *Class = Entry.Names.empty() ? nullptr : Entry.Names.front();
    for (OutlineEntry &Member : membersOf(Tokens, Open))
      if (Member.Body != NoToken)
        readFunction(std::move(Member), Class);
    for (TokenIndex I = Entry.Whole.Begin; Class && I < Open; ++I)
      if (Tokens.is(I, kw_public)) {
        while (Tokens.is(I + 2, coloncolon))
          I += 2;
        Bases.emplace_back(Class, Tokens.identifier(I + 1));
      }
  }

  void readFunction(OutlineEntry Entry, const IdentifierInfo *Outermost) {
    if (llvm::any_of(Entry.Names, [](const IdentifierInfo *Name) {
          return models::FollowedFunctions.matches(Name->getName());
        }))
      Sizers.push_back(std::move(Entry));
    else if (headHas(Entry, "__global__"))
      Kernels.push_back(std::move(Entry));
    else if (!headHas(Entry, "__device__"))
      OnHost.emplace_back(std::move(Entry), Outermost);
  }

  bool launches(TokenIndex Body, const NameSet &Launching) const {
    return llvm::any_of(positionsIn(Tokens.inside(Body)), [&](TokenIndex I) {
      if (!Tokens.is(I, identifier))
        return beginsLaunch(Tokens, I);
      return Tokens.is(I + 1, l_paren, less) &&
             (Launching.contains(Tokens.identifier(I)) || beginsLaunch(Tokens, I) ||
              models::AttributeSetters.matches(Tokens.name(I)));
    });
  }

  TokenList &Tokens;
  /// Each with its own name or, for a method, its class's.
  std::vector<std::pair<OutlineEntry, const IdentifierInfo *>> OnHost;
  std::vector<OutlineEntry> Sizers, Kernels;
  std::vector<std::pair<const IdentifierInfo *, const IdentifierInfo *>> Bases;
};

/// The `Gemm` of `gemm::device::Gemm`, whose header may be missing.
bool namesOperator(const TokenList &Tokens, TokenIndex I) {
  if (!Tokens.is(I - 1, coloncolon))
    return false;
  llvm::SmallString<128> Written;
  for (TokenIndex Part = I - (Tokens.is(I - 3, coloncolon) ? 4 : 2); Part < I; Part += 2)
    Written.append({Tokens.name(Part), "::"});
  Written += Tokens.name(I);
  return models::OperatorNames.matches(Written);
}

} // namespace

bool isOfLibrary(StringRef Path) { return !pathInLibrary(Path).empty(); }

void LibraryLaunches::find(TokenList &Tokens, bool HasLibrary, const LauncherRows &Own,
                           const Preprocessor &PP) {
  if (HasLibrary) {
    Search Found(Tokens, PP.getSourceManager());
    Found.run(Followed, Names);
    UsedMembers = std::move(Found.UsedMembers);
    Declared = std::move(Found.Declared);
  }
  for (const LauncherRow &Row : models::Launchers)
    Names.insert(PP.getIdentifierInfo(lastPartOf(Row.Name)));
  for (const std::string &Name : llvm::make_first_range(Own))
    Names.insert(PP.getIdentifierInfo(lastPartOf(Name)));
  markNames(Tokens);
}

void LibraryLaunches::addUses(CodeMap &Map) const {
  auto IsDeclared = [&](const IdentifierInfo *Name) { return Declared.contains(Name); };
  for (Piece &Each : Map.Pieces) {
    if (Each.Class != Piece::NoClass) {
      for (const IdentifierInfo *Name : Each.Names)
        if (UsedMembers.contains(Name))
          Map.Pieces[Each.Class].Head.mention(Name, {});
    } else if (Each.IsTemplate && !Each.Body && llvm::any_of(Each.Names, IsDeclared)) {
      Each.Names.clear();
    }
  }
}

void LibraryLaunches::markNames(TokenList &Tokens) const {
  for (TokenIndex I = 0; I < Tokens.size(); ++I)
    if (inProject(Tokens[I]) && Tokens.is(I, identifier) &&
        (Names.contains(Tokens.identifier(I)) || namesOperator(Tokens, I)))
      Tokens.edit(I).setFlag(LauncherFlag);
}

} // namespace launchlint
