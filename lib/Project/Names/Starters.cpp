#include "Project/Names/Programs.h"
#include "Support/Paths.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace launchlint {

/// Climbs by name from a function to a global's initialiser. `From` is left to its IR.
NameAnswer Programs::starters(const File &From, Word Name) {
  constexpr size_t MostNames = 64;
  StringRef Program = programFolderOf(From), Folder = folderOfUsers(From, {Name});
  const NameTree::Folder *Scope = Tree.below(Folder);
  SetVector<uint64_t> Leads;
  Leads.insert(Name);
  // A macro that is used outside any function looks like a definition of its name.
  auto IsUsedOutside = [&](Word Macro) {
    return any_of(Tree.definitionsBelow(Folder, Macro),
                  [](const Definition &Each) { return Each.second->Is != Defined::Macro; });
  };
  auto Starts = [&](const Defined &User) {
    return User.Is == Defined::Macro
               ? IsUsedOutside(User.Names.front())
               : User.Is == Defined::Variable || User.Uses.has(wordOf("constructor"));
  };
  for (size_t Next = 0; Next < Leads.size(); ++Next) {
    if (!Scope || Next == MostNames)
      return {.IsComplete = false};
    for (const File *Each : Scope->filesThatUse(Leads[Next]))
      for (const Defined &User : Each->Names.Definitions) {
        if (!User.Uses.has(Leads[Next]) || is_contained(User.Names, wordOf("main")) ||
            (Each != &From && !(Each->IsHeader && isWithin(Each->Path, Program)) &&
             areOfTwoPrograms(From, *Each)))
          continue;
        if (Each != &From && Starts(User))
          return {{NameHit{Each->Path}}};
        for (Word Wrapper : User.Names)
          Leads.insert(Wrapper);
      }
  }
  return {};
}

} // namespace launchlint
