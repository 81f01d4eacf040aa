#include "TreeHeaders.h"
#include "Frontend/Preprocess/ProjectHeaders.h"
#include "Frontend/Preprocess/SearchPath.h"
#include "Frontend/Preprocess/SourceFiles.h"
#include "Frontend/Preprocess/TreeIndex.h"
#include "Project/SourceTree.h"
#include "Support/Paths.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace launchlint::lsp {

std::vector<std::string> foldersOfTreeHeaders(const ParseRequest &Request, SourceTree &Texts) {
  SourceFiles Files(Request.Overlays);
  std::optional<SearchPath> Search = expectedToOptional(findSearchPath(Request, Files));
  if (!Search)
    return {};
  TreeIndex Tree;
  ProjectHeaders Headers(Request.ProjectRoot, Files, Tree);
  std::vector<std::string> Folders, Pending = Request.ForcedIncludes;
  Pending.push_back(Request.File);
  StringSet<> Seen;
  while (!Pending.empty()) {
    std::string File = std::move(Pending.back());
    Pending.pop_back();
    if (!Seen.insert(realPath(File)).second)
      continue;
    std::vector<std::string> Own{sys::path::parent_path(File).str()};
    append_range(Own, concat<std::string>(Search->Quoted, Search->Project));
    for (const std::string &Name : Texts.scan(File).Includes) {
      auto Holds = [&](StringRef Folder) { return Files.isFile(absolutePath(Name, Folder)); };
      if (auto Folder = find_if(Own, Holds); Folder != Own.end()) {
        Pending.push_back(absolutePath(Name, *Folder));
      } else if (none_of(Search->System, Holds)) {
        std::string Found = Headers.find(Name, File, /*IsAngled=*/false).value_or("");
        if (StringRef Folder = Found;
            Folder.consume_back(("/" + sys::path::remove_leading_dotslash(Name)).str()) &&
            !is_contained(Folders, Folder))
          Folders.push_back(Folder.str());
        if (!Found.empty())
          Pending.push_back(std::move(Found));
      }
    }
  }
  return Folders;
}

} // namespace launchlint::lsp
