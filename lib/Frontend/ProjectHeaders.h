#pragma once

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace launchlint {

class SourceFiles;

/// Finds a header in the project's tree when no include folder has it.
class ProjectHeaders {
public:
  ProjectHeaders(std::string Root, SourceFiles &Files) : Root(std::move(Root)), Files(Files) {}

  /// The file whose path ends in `Name` and that lies nearest to `Includer`. Nothing where
  /// several are equally near and differ.
  std::optional<std::string> find(llvm::StringRef Name, llvm::StringRef Includer, bool IsAngled);

private:
  void index(llvm::StringRef Folder, llvm::StringRef Indexed);
  std::optional<std::string> choose(std::vector<std::string> Candidates, llvm::StringRef Name,
                                    llvm::StringRef Fork, llvm::StringRef Start, bool IsAngled);

  std::string Root;
  SourceFiles &Files;
  /// For each folder whose tree was listed: its files by name, without those of a folder below it
  /// that has an entry here itself.
  llvm::StringMap<llvm::StringMap<std::vector<std::string>>> Trees;
  uint64_t EntriesSeen = 0;
};

} // namespace launchlint
