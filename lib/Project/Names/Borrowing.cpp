#include "Project/Names/Borrowing.h"
#include "BuildFiles/Description.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include <set>

using namespace llvm;

namespace launchlint {

std::vector<std::string> programThatBorrows(StringRef Folder, StringRef Root, NameTree &Tree) {
  auto HasMain = [](const NameTree::File *Each) { return Each && Each->Names.HasMain; };
  if (Folder == Root || !isWithin(Folder, Root) || any_of(Tree.filesIn(Folder), HasMain))
    return {};
  build::Description Build{.Root = Root.str()};
  for (StringRef Name : {"CMakeLists.txt", "GNUmakefile", "Makefile", "makefile"})
    if (std::string File = joinPath(Folder, Name); StringRef(textOrNothing(File)).contains("../"))
      build::readBuildFiles(File, Build);

  std::set<std::string> Borrowed;
  for (const build::Compilation &Each : Build.Compilations)
    for (const std::string &Source : Each.Sources)
      if (isWithin(Source, Root) && !isWithin(Source, Folder) && Tree.fileAt(Source))
        Borrowed.insert(Source);
  // With several, it builds several programs.
  if (count_if(Borrowed, [&](StringRef Source) { return HasMain(Tree.fileAt(Source)); }) != 1)
    return {};
  std::vector<std::string> Members(Borrowed.begin(), Borrowed.end());
  Members.push_back(Folder.str());
  return Members;
}

} // namespace launchlint
