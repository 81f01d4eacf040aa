#pragma once

#include "Frontend/ParseRequest.h"
#include "Project/SourceTree.h"

namespace launchlint {

class TreeIndex;

/// The files that a parse may read, as far as their text tells. It errs towards too many.
class IncludeReach {
public:
  IncludeReach(SourceTree &Texts, TreeIndex &Tree) : Texts(Texts), Tree(Tree) {}

  struct Reached {
    /// By their real paths, the request's own file first. Installed headers are left out.
    std::vector<llvm::StringRef> Files;
    /// False if one of them names a header through a macro.
    bool IsComplete = true;
  };
  Reached filesOf(const ParseRequest &Request);

private:
  void addMatches(llvm::StringRef Name, llvm::StringRef Includer, const ParseRequest &Request,
                  llvm::function_ref<void(llvm::StringRef)> Add);
  /// Empty if there is no such file.
  llvm::StringRef realFile(llvm::StringRef Path);

  SourceTree &Texts;
  TreeIndex &Tree;
  llvm::StringMap<std::string> RealFiles;
};

} // namespace launchlint
