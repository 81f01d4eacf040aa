#include "Project/Names/Programs.h"
#include "Project/Names/Borrowing.h"
#include "Support/Paths.h"
#include "models/calls.h"
#include "models/headers.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;
namespace path = llvm::sys::path;

namespace launchlint {
namespace {

/// A name that leads to a wanted one, with the header and the class that define it.
struct Wrapper {
  Word Name = 0;
  const NameTree::File *Header = nullptr;
  /// The header whose code uses the wanted name itself.
  const NameTree::File *First = nullptr;
  Word Class = 0;
  Sense Meant;
  bool IsDoubtful = false;

  auto operator<=>(const Wrapper &) const = default;
};

StringRef commonFolder(StringRef A, StringRef B) {
  return findUpwards(path::parent_path(A), [&](StringRef Folder) { return isWithin(B, Folder); });
}

/// Only the part of its path that it does not share with the code can say so.
bool isTestOf(StringRef User, StringRef Code) {
  return models::TestWords.matches(pathFrom(commonFolder(User, Code), User));
}

auto distance(StringRef From, StringRef To) {
  return std::tuple(isTestOf(To, From), -ptrdiff_t(commonFolder(From, To).size()), To);
}

} // namespace

NameAnswer Programs::nearestFirst(StringRef From, std::map<StringRef, NameHit> Hits) {
  NameAnswer Answer;
  for (auto &[Path, Hit] : Hits) {
    Hit.File = Path;
    Hit.IsTest = isTestOf(Path, From);
    Answer.Hits.push_back(std::move(Hit));
  }
  sort(Answer.Hits, [&](const NameHit &A, const NameHit &B) {
    return std::tuple(A.IsTest, A.IsDoubtful, distance(From, A.File)) <
           std::tuple(B.IsTest, B.IsDoubtful, distance(From, B.File));
  });
  return Answer;
}

Programs &Programs::seenFrom(StringRef Path) {
  if (!IsInBuild && IsBuilt(Path)) {
    if (!OfBuild)
      OfBuild = std::make_unique<Programs>(Tree, Root, IsBuilt, Members, /*IsInBuild=*/true);
    return OfBuild->seenFrom(Path);
  }
  StringRef Folder = path::parent_path(Path);
  auto [Known, IsNew] = Borrowers.try_emplace(Folder);
  if (IsNew)
    if (std::vector<std::string> Built = programThatBorrows(Folder, Root, Tree); !Built.empty())
      Known->second = std::make_unique<Programs>(Tree, Root, IsBuilt, std::move(Built), IsInBuild);
  return Known->second ? *Known->second : *this;
}

bool Programs::isMember(const File &Source) const {
  return any_of(Members, [&](StringRef Each) { return isWithin(Source.Path, Each); });
}

/// The nearest folder that itself holds a `main`.
StringRef Programs::programFolderOf(const File &Member) {
  if (!Members.empty())
    return Root;
  return findUpwards(path::parent_path(Member.Path), [&](StringRef Folder) {
    return Folder == Root || any_of(Tree.filesIn(Folder), [&](const File *Each) {
             return Each->Names.HasMain && (Each == &Member || !isTestOf(Each->Path, Member.Path));
           });
  });
}

/// A program may have parts outside its folder. They cannot mean a name that many programs have.
StringRef Programs::folderOfUsers(const File &Definer, const Sought &What) {
  StringRef Own = programFolderOf(Definer);
  if (Own == Root || !Tree.below(Root))
    return Own;
  auto [Known, IsNew] = HasFewDefinitions.try_emplace(What);
  if (IsNew)
    Known->second = size_t(count_if(Tree.definitionsBelow(Root, What.Name), [&](Definition Each) {
                      return What.mayBe(*Each.second);
                    })) <= MostNamesakes;
  return Known->second ? Root : Own;
}

StringRef Programs::nearestMainAbove(const File &Member) {
  return findUpwards(path::parent_path(Member.Path), [&](StringRef Path) {
    const NameTree::Folder *Folder = Path == Root ? nullptr : Tree.below(Path);
    return !Folder || Folder->HasMain;
  });
}

/// Whether `User` includes a header that `Definer` itself does.
bool Programs::shareHeader(const File &User, const File &Definer) {
  Tree.below(Root);
  return any_of(Definer.Names.Includes, [&](StringRef Name) {
    return any_of(Tree.namesakesOf(Name), [&](const File *Header) {
      const std::vector<const File *> &Includers = sourcesOf(*Header);
      return is_contained(Includers, &User) && is_contained(Includers, &Definer);
    });
  });
}

/// The source and all that it may include. Goes by the files' own names, which costs less than to
/// find all of a common header's includers.
const SetVector<const NameTree::File *> &Programs::filesOf(const File &Source) {
  auto [Known, IsNew] = Headers.try_emplace(&Source);
  SetVector<const File *> &Reached = Known->second;
  if (IsNew) {
    Reached.insert(&Source);
    for (size_t Next = 0; Next < Reached.size(); ++Next)
      for (StringRef Name : Reached[Next]->Names.Includes)
        Reached.insert_range(Tree.namesakesOf(Name));
  }
  return Reached;
}

bool Programs::includesScope(const File &Source, Word Scope) {
  return Tree.below(Root) &&
         any_of(filesOf(Source), [&](const File *Each) { return Each->Names.Scopes.has(Scope); });
}

bool Programs::areOfTwoPrograms(const File &One, const File &Other) {
  if (One.Names.SurelyHasMain && Other.Names.SurelyHasMain)
    return true;
  if (isMember(One) || isMember(Other))
    return !isMember(One) || !isMember(Other);
  return !isWithin(Other.Path, nearestMainAbove(One)) &&
         !isWithin(One.Path, nearestMainAbove(Other));
}

bool Programs::mayShareProgram(const File &User, const File &Definer) {
  return !areOfTwoPrograms(User, Definer) &&
         (isMember(User) || !Tree.isPile(commonFolder(User.Path, Definer.Path)) ||
          shareHeader(User, Definer));
}

/// The sources that hold a file's text: itself, or those that include it.
const std::vector<const NameTree::File *> &Programs::sourcesOf(const File &Included) {
  auto [Known, IsNew] = Sources.try_emplace(&Included);
  if (!IsNew)
    return Known->second;
  StringRef Scope = programFolderOf(Included);
  bool IsCompiled = !Included.IsHeader && (Included.Names.HasMain || IsBuilt(Included.Path));
  bool MayLeaveScope = Included.IsHeader && Tree.below(Root);
  SetVector<const File *> Reached;
  Reached.insert(&Included);
  for (size_t Next = 0; !IsCompiled && Next < Reached.size() && Tree.below(Scope); ++Next)
    for (const File *Includer : Tree.includersOf(*Reached[Next]))
      // A test may include a source to get at its insides.
      if ((isWithin(Includer->Path, Scope) ||
           (MayLeaveScope && !areOfTwoPrograms(*Includer, Included))) &&
          (Reached[Next]->IsHeader || !isTestOf(Includer->Path, Included.Path)))
        Reached.insert(Includer);
  std::vector<const File *> Found;
  for (const File *Each : drop_begin(Reached))
    if (!Each->IsHeader)
      Found.push_back(Each);
  if (Found.empty() && !Included.IsHeader)
    Found.push_back(&Included);
  sort(Found, [&](const File *A, const File *B) {
    return distance(Included.Path, A->Path) < distance(Included.Path, B->Path);
  });
  return Known->second = std::move(Found);
}

/// Each with its source, from the nearest folder that has a `main` and any such definition.
const std::vector<Programs::Definition> &Programs::definitions(const File &From,
                                                               const Sought &What) {
  auto [Known, IsNew] = Definitions.try_emplace({&From, What});
  std::vector<Definition> &Found = Known->second;
  if (!IsNew)
    return Found;
  // Code that the build leaves out may well go with a definition that it leaves out.
  auto IsLeftOut = [&](const Definition &Each) {
    return IsInBuild && IsBuilt(From.Path) && !IsBuilt(Each.first->Path);
  };
  auto MayBeStub = [&](const Definition &Each) {
    return isTestOf(Each.first->Path, From.Path) && !isTestOf(From.Path, Each.first->Path);
  };
  findUpwards(path::parent_path(From.Path), [&](StringRef Path) {
    const NameTree::Folder *Folder = Tree.below(Path);
    if (!Folder || (!Folder->HasMain && Path != Root))
      return !Folder;
    Found.clear();
    for (auto [Holder, Each] : Tree.definitionsBelow(Path, What.Name))
      if (What.mayBe(*Each) && (!Each->IsInline || Holder == &From))
        for (const File *Source : sourcesOf(*Holder))
          if (Source == &From ||
              (!Each->IsInternal && mayShareProgram(From, *Source) &&
               (isWithin(Source->Path, Path) || isWithin(Source->Path, programFolderOf(*Holder)))))
            Found.emplace_back(Source, Each);
    return Path == Root || any_of(Found, [&](const Definition &Each) {
             return !MayBeStub(Each) && !IsLeftOut(Each);
           });
  });
  if (Found.size() > MostNamesakes && What.Scope && !What.IsMember)
    erase_if(Found, [&](const Definition &Each) {
      return !Each.second->Class && Each.second->Namespace && Each.second->Namespace != What.Scope;
    });
  if (!all_of(Found, IsLeftOut))
    erase_if(Found, IsLeftOut);
  return Found;
}

NameAnswer Programs::definers(const File &From, const Sought &What) {
  std::map<StringRef, NameHit> Hits;
  for (auto [Source, Each] : definitions(From, What)) {
    NameHit &Hit = Hits.try_emplace(Source->Path, NameHit{.Launches = true}).first->second;
    Hit.HasMain = Source->Names.SurelyHasMain;
    Hit.Launches &= Each->Launches;
  }
  return nearestFirst(From.Path, std::move(Hits));
}

/// Whether other classes have a method of that name too.
bool Programs::isCommonMethod(StringRef Folder, Word Name, Word Class) {
  return Class && (any_of(models::ContainerMethods.Entries,
                          [&](StringRef Each) { return wordOf(Each) == Name; }) ||
                   any_of(Tree.definitionsBelow(Folder, Name), [&](const Definition &Each) {
                     return Each.second->Is == Defined::Function && Each.second->Class != Class;
                   }));
}

/// The definitions in sources that use the name, themselves or through a header's code.
std::vector<Programs::Use> Programs::usesIn(StringRef Folder, Word Name, Sense Meant) {
  constexpr size_t MostWrappers = 64;
  std::vector<Use> Found;
  std::vector<Wrapper> Leads{{.Name = Name, .Meant = Meant}};
  std::set<Wrapper> Seen{Leads.front()};
  for (size_t Next = 0; Next < std::min(Leads.size(), MostWrappers); ++Next) {
    auto [Lead, Header, First, Class, OfLead, WasDoubtful] = Leads[Next];
    auto Sees = [&](const File *Source) {
      return !Header ||
             (is_contained(sourcesOf(*Header), Source) && is_contained(sourcesOf(*First), Source));
    };
    bool IsCommon = isCommonMethod(Folder, Lead, Class);
    for (const File *Each : Tree.below(Folder)->filesThatUse(Lead)) {
      const std::vector<const File *> &Holders = sourcesOf(*Each);
      for (const Defined &User : Each->Names.Definitions) {
        if (!User.mayUse(Lead, OfLead) || none_of(Holders, Sees))
          continue;
        bool IsDoubtful =
            WasDoubtful || (IsCommon && User.Class != Class && !Each->Names.Uses.has(Class));
        // What only one source includes may well be that source's own code.
        if (!Each->IsHeader || Holders.size() == 1)
          for (const File *Source : make_filter_range(Holders, Sees))
            Found.push_back({{Source, &User}, IsDoubtful});
        else
          for (Word Own : User.Names)
            if (Wrapper Made{Own, Each, First ? First : Each, User.Class, User.sense(), IsDoubtful};
                Seen.insert(Made).second)
              Leads.push_back(Made);
      }
    }
  }
  return Found;
}

/// Most files that mention a variable's name mean a local of their own.
bool Programs::mayDeclare(const File &Source, Word Variable, const File &Definer) {
  auto IsMissing = [&](unsigned At) { return Tree.namesakesOf(Source.Names.Includes[At]).empty(); };
  return (any_of(Source.Names.Quoted, IsMissing) && !areOfTwoPrograms(Source, Definer)) ||
         any_of(Tree.definitionsOf(Variable), [&](const Definition &Each) {
           // `extern` may come out of a macro, which makes a declaration look like a definition.
           return (Each.second->Is == Defined::Declared || Each.second->Is == Defined::Variable) &&
                  is_contained(sourcesOf(*Each.first), &Source);
         });
}

/// If many sources define such a function, each is taken to mean its own.
const std::vector<Programs::Use> &Programs::usesOfOthers(StringRef Folder, const Sought &What) {
  auto [Known, IsNew] = Uses.try_emplace({Folder.str(), What});
  std::vector<Use> &Found = Known->second;
  if (!IsNew)
    return Found;
  DenseSet<const File *> Definers;
  for (auto [Holder, Each] : Tree.definitionsBelow(Folder, What.Name))
    if (What.Is == Defined::Function && What.mayBe(*Each) && !(Each->IsInline && Holder->IsHeader))
      Definers.insert_range(sourcesOf(*Holder));
  Found = usesIn(Folder, What.Name, {!What.IsMember, What.Is == Defined::Function});
  if (Definers.size() > MostNamesakes)
    erase_if(Found, [&](const Use &Each) { return Definers.contains(Each.In.first); });
  return Found;
}

NameAnswer Programs::users(const File &From, const Sought &What, StringRef Interface) {
  // That nothing writes a variable must hold for the whole project.
  Word Name = What.Name;
  bool IsVariable = What.Is == Defined::Variable;
  StringRef Scope = IsVariable ? Root : folderOfUsers(From, What);
  if (!Tree.below(Scope))
    return {.IsComplete = false};
  auto IsOwn = [&](const Definition &Each) { return Each.first == &From; };
  const std::vector<Use> &Mentions = usesOfOthers(Scope, What);
  if (Mentions.empty() || (!IsVariable && none_of(definitions(From, What), IsOwn)))
    return {};
  std::map<StringRef, NameHit> Hits;
  std::map<const File *, bool> MeansOwn;
  DenseSet<const File *> HaveNamesake;
  // Most files that write a name such as `run` mean that of another class or namespace.
  auto IsStranger = [&, Needed = wordOf(Interface)](const File &Source) {
    return !Interface.empty() && !Source.Names.Uses.has(Needed) && !includesScope(Source, Needed) &&
           includesScope(From, Needed);
  };
  for (auto [In, IsDoubtful] : Mentions) {
    auto [Source, User] = In;
    if (Source == &From || (Source->Names.SurelyHasMain && From.Names.SurelyHasMain))
      continue;
    auto [Known, IsNew] = MeansOwn.try_emplace(Source);
    if (IsNew) {
      const std::vector<Definition> &Meant = definitions(*Source, What);
      auto IsSources = [&](const Definition &Each) { return Each.first == Source; };
      // Its own may be an overload that forwards to this one, or a stub that is not compiled.
      if (!IsVariable && any_of(Meant, IsSources))
        HaveNamesake.insert(Source);
      Known->second =
          IsVariable ? (Meant.empty() || any_of(Meant, IsOwn)) && mayDeclare(*Source, Name, From)
                     : any_of(Meant, IsOwn) &&
                           (!HaveNamesake.contains(Source) || shareHeader(*Source, From));
    }
    if (!Known->second)
      continue;
    NameHit &Hit = Hits.try_emplace(Source->Path, NameHit{.IsDoubtful = true}).first->second;
    Hit.IsDoubtful =
        Hit.IsDoubtful && (IsDoubtful || HaveNamesake.contains(Source) || IsStranger(*Source));
    Hit.HasMain = Source->Names.SurelyHasMain;
    Hit.NamesScope = What.Scope && Source->Names.Uses.has(*What.Scope);
    Hit.Calls |= User->Is != Defined::Variable && (User->Uses.calls(Name) || !User->Uses.has(Name));
  }
  return nearestFirst(From.Path, std::move(Hits));
}

/// The sources that name a method which they do not link with, or a class for its operators.
NameAnswer Programs::indirectUsers(const File &From, Word Name, Word Class) {
  StringRef Scope = programFolderOf(From);
  if (!Tree.below(Scope))
    return {.IsComplete = false};
  std::map<StringRef, NameHit> Hits;
  for (auto [In, IsDoubtful] : usesIn(Scope, Name, Sense()))
    if (const File *Source = In.first;
        Source != &From && mayShareProgram(*Source, From) && shareHeader(*Source, From))
      Hits[Source->Path] = {.HasMain = Source->Names.SurelyHasMain,
                            .IsDoubtful = IsDoubtful || !Source->Names.Uses.has(Class),
                            .NamesScope = Source->Names.Uses.has(Class)};
  return nearestFirst(From.Path, std::move(Hits));
}

const NameAnswer &Programs::ask(const NameQuestion &Question) {
  auto [Known, IsNew] = Answers.try_emplace(Question);
  if (!IsNew)
    return Known->second;
  const File *From = isWithin(Question.From, Root) ? Tree.fileAt(Question.From) : nullptr;
  if (!From)
    return Known->second = {.IsComplete = false};
  NameQuestion::Kind Asks = Question.Asks;
  if (Asks == NameQuestion::Starters)
    return Known->second = starters(*From, wordOf(Question.Name));
  if (Asks == NameQuestion::IndirectUsers)
    return Known->second = indirectUsers(*From, wordOf(Question.Name), wordOf(Question.Scope));
  bool IsFunction = Asks == NameQuestion::Function || Asks == NameQuestion::Users;
  Sought What{wordOf(Question.Name), IsFunction ? Defined::Function : Defined::Variable,
              wordOf(Question.Scope), Question.IsMember};
  bool IsAboutUse = Asks == NameQuestion::Users || Asks == NameQuestion::Writers;
  return Known->second =
             IsAboutUse ? users(*From, What, Question.Interface) : definers(*From, What);
}

std::vector<std::string> Programs::includersOf(StringRef Path) {
  std::vector<std::string> Paths;
  if (const File *Included = isWithin(Path, Root) ? Tree.fileAt(Path) : nullptr)
    for (const File *Source : sourcesOf(*Included))
      if (Source != Included)
        Paths.push_back(Source->Path);
  return Paths;
}

} // namespace launchlint
