#include "Project/IncludeReach.h"
#include "Frontend/Preprocess/TreeIndex.h"
#include "Support/Paths.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace launchlint {

StringRef IncludeReach::realFile(StringRef Path) {
  auto [Known, IsNew] = RealFiles.try_emplace(Path);
  if (IsNew && sys::fs::is_regular_file(Path))
    Known->second = realPath(Path);
  return Known->second;
}

void IncludeReach::addMatches(StringRef Name, StringRef Includer, const ParseRequest &Request,
                              function_ref<void(StringRef)> Add) {
  bool IsFound = false;
  auto Try = [&](StringRef Path) {
    StringRef File = realFile(Path);
    IsFound |= !File.empty();
    if (!File.empty())
      Add(File);
  };
  StringRef Beside = path::parent_path(Includer);
  Try(absolutePath(Name, Beside));
  for (StringRef Folder : concat<const std::string>(Request.QuoteFolders, Request.IncludeFolders))
    Try(absolutePath(Name, Folder));
  // A header that no folder has is looked for in the project's tree, nearest first.
  const std::string &Root = Request.ProjectRoot;
  for (StringRef Folder = isWithin(Beside, Root) ? Beside : StringRef(Root);
       !IsFound && !Root.empty() && isWithin(Folder, Root); Folder = path::parent_path(Folder))
    for (StringRef Namesake : Tree.filesNamed(path::filename(Name), Folder))
      if (Name.contains("..") || Namesake.ends_with(Name))
        Try(Namesake);
}

IncludeReach::Reached IncludeReach::filesOf(const ParseRequest &Request) {
  SetVector<StringRef> Files;
  bool IsComplete = true;
  auto Add = [&](StringRef File) { Files.insert(File); };
  for (StringRef Start : concat<const std::string>(ArrayRef(Request.File), Request.ForcedIncludes))
    Add(realFile(Start).empty() ? Start : realFile(Start));
  // NOLINTNEXTLINE(modernize-loop-convert): it grows.
  for (size_t Next = 0; Next < Files.size(); ++Next) {
    StringRef File = Files[Next];
    const SourceScan &Scan = Texts.scan(File);
    IsComplete &= !Scan.HasComputedInclude;
    for (StringRef Name : Scan.Includes)
      addMatches(Name, File, Request, Add);
  }
  return {{Files.begin(), Files.end()}, IsComplete};
}

} // namespace launchlint
