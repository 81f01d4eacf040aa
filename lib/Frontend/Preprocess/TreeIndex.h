#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringSet.h"
#include <set>
#include <string>
#include <vector>

namespace launchlint {

/// Finds files by name in the projects' trees. One serves all the files of a run, and lists each
/// folder once.
class TreeIndex {
public:
  /// The paths below the folder that end in that file name, sorted. Hidden folders and those of
  /// other people's packages are left out.
  std::vector<std::string> filesNamed(llvm::StringRef Name, llvm::StringRef Folder);
  /// Changes when the answer to `filesNamed` does.
  static uint64_t hashOf(llvm::ArrayRef<std::string> Paths);

private:
  void add(llvm::StringRef Folder);

  llvm::StringSet<> Listed;
  llvm::StringMap<std::set<std::string>> ByName;
  uint64_t EntriesSeen = 0;
};

} // namespace launchlint
