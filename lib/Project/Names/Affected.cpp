#include "Project/Names/Programs.h"
#include "Support/Paths.h"

using namespace llvm;

namespace launchlint {

/// What a name in a definition means. The file's own definitions hide those of the files
/// that share no header with it.
std::vector<Programs::Definition> Programs::calleesOf(const File &Holder, Word Used) {
  std::vector<Definition> Callees = definitions(Holder, {Used & ~Word(1)});
  auto IsOwn = [&](const Definition &Callee) { return Callee.first == &Holder; };
  if (any_of(Callees, IsOwn))
    erase_if(Callees, [&, AreMany = Callees.size() > MostNamesakes](const Definition &Callee) {
      return !IsOwn(Callee) && (AreMany || !shareHeader(Holder, *Callee.first));
    });
  if (Callees.size() > MostNamesakes)
    erase_if(Callees, [&](const Definition &Callee) {
      return !Holder.Names.Uses.has(Callee.second->scope());
    });
  return Callees.size() <= MostNamesakes ? Callees : std::vector<Definition>();
}

bool Programs::mayInclude(const File &Source, const File &Header) {
  return filesOf(Source).contains(&Header) && !areOfTwoPrograms(Source, Header);
}

/// What a name means among the macros and functions of a source's headers, which count as its own,
/// and among the launching overrides in other sources' classes.
std::vector<Programs::Definition> Programs::inlineCalleesOf(const File &Source, Word Used) {
  std::vector<Definition> Namesakes = Tree.definitionsOf(Used & ~Word(1)), Found;
  erase_if(Namesakes, [](const Definition &Each) {
    const Defined &Code = *Each.second;
    if (Each.first->IsHeader)
      return Code.Is != Defined::Function && Code.Is != Defined::Macro;
    return !Code.Launches || !Code.IsInline ||
           none_of(std::array{"override", "final", "virtual"},
                   [&](StringRef Mark) { return Code.Uses.has(wordOf(Mark)); });
  });
  if (Namesakes.size() <= MostNamesakes)
    for (auto [Holder, Each] : Namesakes)
      if (Holder->IsHeader ? mayInclude(Source, *Holder)
                           : mayShareProgram(Source, *Holder) && shareHeader(Source, *Holder))
        Found.emplace_back(Holder->IsHeader ? &Source : Holder, Each);
  return Found;
}

/// No word in `a + b` names what it calls, so any may be meant that a shared header can declare.
std::vector<Programs::Definition> Programs::launchingOperatorsFor(const File &Source) {
  std::vector<Definition> Found =
      Tree.definitionsBelow(programFolderOf(Source), wordOf("operator"));
  erase_if(Found, [&](const Definition &Each) {
    auto [Holder, Code] = Each;
    return !Code->Launches || Code->IsInline || Code->IsInternal || Holder->IsHeader ||
           (Code->Class && !Source.Names.Uses.has(Code->Class)) ||
           !mayShareProgram(Source, *Holder) || !shareHeader(Source, *Holder);
  });
  return Found;
}

/// It launches, or returns nothing and calls a launcher of a header or another file.
bool Programs::isLauncher(Definition Function) {
  auto [Holder, Each] = Function;
  if (Each->Launches || !Each->IsVoid || Each->Class)
    return Each->Launches;
  if (auto [Known, IsNew] = Launchers.try_emplace(Function); !IsNew)
    return Known->second;
  bool Is = any_of(Each->Uses.Words, [&](Word Used) {
    return (Used & 1) && any_of(calleesOf(*Holder, Used),
                                [&](const Definition &Callee) { return isLauncher(Callee); });
  });
  return Launchers[Function] = Is;
}

std::vector<std::string> Programs::affectedBy(StringRef Path) {
  constexpr size_t MostDefinitions = 2'000;
  const File *Changed = isWithin(Path, Root) ? Tree.fileAt(Path) : nullptr;
  if (!Changed || !Tree.below(programFolderOf(*Changed)))
    return {};
  SetVector<Definition> Reached;
  // Device code is linked only with the kernels that it launches.
  auto IsUnlinked = [](const Defined &Each) { return Each.IsOnDevice && !Each.Launches; };
  for (const Defined &Each : Changed->Names.Definitions)
    if (!IsUnlinked(Each))
      Reached.insert({Changed, &Each});

  // Up to the code that uses its helpers. A launcher gives its callers no size.
  for (size_t Next = 0; Next < std::min(Reached.size(), MostDefinitions); ++Next)
    if (auto [Holder, Each] = Reached[Next];
        Each->Is <= Defined::Variable && !Each->IsKernel && !isLauncher(Reached[Next]))
      for (Word Name : Each->Names) {
        // A table of functions is handed all over a program, and those in it are called by no name.
        auto IsTable = [&](const Defined &User) {
          return Each->Is == Defined::Function && User.Is == Defined::Variable &&
                 !User.Uses.calls(Name);
        };
        if (Holder != Changed)
          for (const Defined &User : Holder->Names.Definitions)
            if (User.mayUse(Name, Each->sense()) && !IsTable(User))
              Reached.insert({Holder, &User});
        if (Each->IsInternal)
          continue;
        StringRef Folder = folderOfUsers(*Changed, {Name, Each->Is});
        for (auto [User, IsDoubtful] : usesIn(Folder, Name, Each->sense())) {
          if (User.first == Holder || Reached.contains(User))
            continue;
          // A name that many classes have, as `update` is, means this one's only where that is
          // named.
          const std::vector<Definition> &Meant = definitions(*User.first, {Name, Each->Is});
          if (is_contained(Meant, Reached[Next]) &&
              (Meant.size() <= MostNamesakes || User.first->Names.Uses.has(Each->scope())))
            Reached.insert(User);
        }
      }

  // Down from all that, to the launches and the kernels.
  Reached.insert_range(launchingOperatorsFor(*Changed));
  for (size_t Next = 0; Next < std::min(Reached.size(), 2 * MostDefinitions); ++Next)
    for (auto [Holder, Each] = Reached[Next]; Word Used : Each->Uses.Words) {
      if (IsUnlinked(*Each))
        break;
      for (const Definition &Callee :
           concat<const Definition>(calleesOf(*Holder, Used), inlineCalleesOf(*Holder, Used)))
        if (Each->mayUse(Used & ~Word(1), Callee.second->sense()))
          Reached.insert(Callee);
    }

  std::map<StringRef, NameHit> Hits;
  for (auto [Holder, Each] : Reached) {
    if (Holder == Changed)
      continue;
    if (Each->Launches || Each->IsKernel)
      Hits[Holder->Path];
    // A port that is built with the changed file has a launcher of the same name.
    if (Each->Is == Defined::Function && !Each->IsInternal && !Each->IsKernel && Tree.below(Root))
      for (auto [Port, Namesake] : Tree.definitionsOf(Each->Names.back()))
        if (Namesake->Launches && !Port->IsHeader && seenFrom(Port->Path).isMember(*Changed))
          Hits[Port->Path];
  }
  std::vector<std::string> Paths;
  for (NameHit &Each : nearestFirst(Path, std::move(Hits)).Hits)
    Paths.push_back(std::move(Each.File));
  return Paths;
}

} // namespace launchlint
