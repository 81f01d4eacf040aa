#pragma once

#include "Project/SourceScan.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem/UniqueID.h"
#include <map>

namespace launchlint {

/// Whether a folder holds far more than a project: the home folder, `/tmp` and the like.
bool isHugeTree(llvm::StringRef Folder);

/// Whether a folder is hidden, or holds a build or other people's packages.
bool isSkippedFolder(llvm::StringRef Folder);

/// The C++, CUDA and HIP files below a folder, sorted, without hidden, build and excluded folders.
/// Folders that cannot be read are added to `Errors`.
std::vector<std::string> codeFilesIn(llvm::StringRef Folder,
                                     llvm::function_ref<bool(llvm::StringRef)> IsExcluded,
                                     std::vector<std::string> &Errors);

/// What can be told about files without parsing them. Each is read once. Paths are absolute.
class SourceTree {
public:
  /// Uses decoded text in place of what is on disk.
  void setText(llvm::StringRef File, llvm::StringRef Text) { Scans[File] = scanSource(Text); }
  const SourceScan &scan(llvm::StringRef File);

  bool holdsGpuCode(llvm::StringRef File);
  /// The same, or it is a source with a header that does: a launch may hide behind a macro.
  bool mayLaunch(llvm::StringRef File);
  /// Going by the file's name, then its text and its headers', then its neighbours.
  Vendor dialectOf(llvm::StringRef File);
  /// The real paths of the files that `Source` includes, directly or not, given its include
  /// folders.
  std::vector<llvm::StringRef> includedBy(llvm::StringRef Source,
                                          llvm::ArrayRef<std::string> Folders);

private:
  /// What a folder holds. All is false if one of its files uses CUDA's API.
  struct Neighbours {
    bool Hip = false, CuFiles = false, HipInCuFiles = false;
  };

  std::optional<Vendor> ownDialect(llvm::StringRef File);
  const Neighbours &neighboursIn(llvm::StringRef Folder);
  /// With its real path as the value; null if it is no file.
  const llvm::StringMapEntry<std::string> *fileAt(llvm::StringRef Path);

  llvm::StringMap<SourceScan> Scans;
  llvm::StringMap<Neighbours> Neighbourhoods;
  /// Empty for what is no file.
  llvm::StringMap<std::string> RealPaths;
  /// By include folders and by file, what its directives lead to.
  llvm::StringMap<llvm::StringMap<std::vector<const llvm::StringMapEntry<std::string> *>>> Included;
};

/// Which of some files may include which, when their include folders are not known.
class IncluderIndex {
public:
  IncluderIndex(SourceTree &Tree, llvm::ArrayRef<std::string> Files);

  std::vector<std::string> directIncluders(llvm::StringRef Header) const;
  /// Those that reach it through other headers too.
  std::vector<std::string> allIncluders(llvm::StringRef Header) const;

private:
  /// The includers of the files that lie where a directive says, and of the other names.
  std::map<llvm::sys::fs::UniqueID, std::vector<std::string>> ByFile;
  llvm::StringMap<std::vector<std::string>> ByName;
};

} // namespace launchlint
