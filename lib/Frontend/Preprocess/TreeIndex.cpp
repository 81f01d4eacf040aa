#include "Frontend/Preprocess/TreeIndex.h"
#include "Frontend/ParseLimits.h"
#include "models/headers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace launchlint {

/// Folders that hold other people's packages, not the project's headers.
static bool isForeign(StringRef Name) {
  return Name.starts_with(".") || models::ForeignFolders.matches(Name);
}

void TreeIndex::add(StringRef Folder) {
  if (!Listed.insert(Folder).second)
    return;
  std::error_code Failure;
  for (sys::fs::directory_iterator It(Folder, Failure, /*follow_symlinks=*/false), End;
       !Failure && It != End && ++EntriesSeen < parse_limits::ProjectEntries;
       It.increment(Failure)) {
    StringRef Name = sys::path::filename(It->path());
    if (It->type() != sys::fs::file_type::directory_file)
      ByName[Name].insert(It->path());
    else if (!isForeign(Name))
      add(It->path());
  }
}

std::vector<std::string> TreeIndex::filesNamed(StringRef Name, StringRef Folder) {
  add(Folder);
  std::string Prefix = Folder.rtrim('/').str() + "/";
  const std::set<std::string> &All = ByName[Name];
  std::vector<std::string> Found;
  for (auto Next = All.lower_bound(Prefix); Next != All.end() && Next->starts_with(Prefix); ++Next)
    // An earlier search may have begun inside a hidden folder.
    if (none_of(split(sys::path::parent_path(StringRef(*Next).substr(Prefix.size())), '/'),
                isForeign))
      Found.push_back(*Next);
  return Found;
}

uint64_t TreeIndex::hashOf(ArrayRef<std::string> Paths) { return xxh3_64bits(join(Paths, "\n")); }

} // namespace launchlint
