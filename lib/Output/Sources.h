#pragma once

#include "Model/Location.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include <vector>

namespace launchlint {

/// The names and lines of the files that findings point into. A file is read once, when one of its
/// lines is first asked for.
class Sources {
public:
  /// Both folders are absolute. `RepositoryRoot` is what CI formats name files from.
  Sources(std::string WorkingFolder, std::string RepositoryRoot);
  /// For the current folder and the repository around it, or the folder itself outside one.
  static Sources forCurrentFolder();

  /// Shows `File` as the user typed it.
  void setName(llvm::StringRef File, std::string Name);
  /// Uses decoded text in place of what is on disk: standard input, or a file about to be fixed.
  void setText(llvm::StringRef File, std::string Text);

  /// The name that was set, else the path from the working folder if it lies below, else `File`.
  std::string displayPath(llvm::StringRef File) const;
  /// The path from the repository's root if it lies below, else `File`.
  std::string repositoryPath(llvm::StringRef File) const;
  const std::string &repositoryRoot() const { return RepositoryRoot; }

  /// The line without its end; empty if it cannot be read.
  llvm::StringRef line(const Location &Where);

private:
  struct Contents {
    std::string Text;
    std::vector<size_t> LineStarts;
  };

  std::string WorkingFolder, RepositoryRoot;
  llvm::StringMap<std::string> Names;
  llvm::StringMap<Contents> Files;
};

} // namespace launchlint
