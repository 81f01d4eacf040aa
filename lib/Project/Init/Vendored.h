#pragma once

#include "llvm/ADT/StringMap.h"
#include <string>
#include <vector>

namespace launchlint {

/// An entry for `excludes`.
struct Exclusion {
  std::string Pattern, Evidence;
  /// Absolute; empty where the pattern takes files back.
  std::string Folder;
  /// In .gitattributes, where a later line wins. A folder's name comes before them all, and a
  /// submodule after, as that file does not reach into it.
  unsigned Line = 0;

  bool operator==(const Exclusion &) const = default;
};

/// Tells other people's folders from the project's own, by git's files and by their names.
class VendoredFinder {
public:
  explicit VendoredFinder(llvm::StringRef Root);

  /// Whether the folder is to be excluded. If so, the code files in it that are the project's own
  /// all the same are added to `Own`.
  bool setsAside(const std::string &Folder, std::vector<std::string> &Own);
  /// For the folders that were set aside.
  std::vector<Exclusion> excludes() const;

private:
  void readSubmodules();
  void readAttributes();

  std::string Root;
  /// By folder, what git's files say is someone else's.
  llvm::StringMap<Exclusion> Declared;
  /// What they say is not.
  std::vector<Exclusion> TakenBack;
  std::vector<Exclusion> Found;
};

} // namespace launchlint
