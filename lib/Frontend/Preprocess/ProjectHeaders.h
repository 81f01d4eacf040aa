#pragma once

#include "Frontend/ParseOutcome.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <set>

namespace launchlint {

class SourceFiles;
class TreeIndex;

/// Finds a header in the project's tree when no include folder has it.
class ProjectHeaders {
public:
  ProjectHeaders(std::string Root, SourceFiles &Files, TreeIndex &Tree)
      : Tree(Tree), Root(std::move(Root)), Files(Files) {}

  /// The file whose path ends in `Name` and that lies nearest to `Includer`. Nothing where
  /// several are equally near and differ.
  std::optional<std::string> find(llvm::StringRef Name, llvm::StringRef Includer, bool IsAngled);
  /// The macros that the build may define when it makes a missing header from a template in the
  /// tree, as it does `config.h` from `config.h.in`.
  std::vector<llvm::StringRef> macrosOfGenerated(llvm::StringRef Name);

  TreeIndex &Tree;
  std::set<TreeSearch> Searches;

private:
  std::vector<std::string> search(llvm::StringRef Name, llvm::StringRef Folder);
  void dropNamesakesOfGenerated(std::vector<std::string> &Candidates, llvm::StringRef Fork);
  std::optional<std::string> choose(std::vector<std::string> Candidates, llvm::StringRef Name,
                                    llvm::StringRef Fork, llvm::StringRef Start, bool IsAngled);

  std::string Root;
  SourceFiles &Files;
};

} // namespace launchlint
