#pragma once

#include "Project/Names/NameScan.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"
#include <deque>
#include <map>

namespace launchlint {

/// A folder's files of code and its subfolders, by their names.
struct FolderNames {
  /// It is a build's or a tool's, and so counts only when it is asked for by itself.
  bool IsSkipped = false;
  std::vector<std::string> Files, Folders;
};

FolderNames listNames(llvm::StringRef Folder);

/// Gives what `listNames` and `scanNames` do, valid for as long as it lives.
class NameSource {
public:
  virtual ~NameSource() = default;

  virtual FolderNames list(llvm::StringRef Folder) = 0;
  virtual FileNames namesIn(llvm::StringRef File) = 0;
  /// Called when a whole tree of folders has been read.
  virtual void keep() = 0;
};

/// The names in the files below any folder. Each folder is listed and read once, when it is first
/// needed. Paths are real paths.
class NameTree {
public:
  struct File {
    std::string Path;
    bool IsHeader = false;
    FileNames Names;
  };
  using Definition = std::pair<const File *, const Defined *>;
  class Folder {
  public:
    /// All below it, sorted.
    std::vector<const File *> Files;
    bool HasMain = false;

    std::vector<const File *> filesThatUse(Word Name) const;

  private:
    mutable unsigned Searches = 0;
    mutable llvm::DenseMap<uint64_t, std::vector<const File *>> ByUse;
  };

  /// `Overlays` is text in place of what is on disk.
  NameTree(NameSource &Disk, std::map<std::string, std::string> Overlays);

  static bool isHeader(llvm::StringRef Path);

  /// Null if it holds too many files to read.
  const Folder *below(llvm::StringRef Path);
  /// Those in the folder itself.
  llvm::ArrayRef<const File *> filesIn(llvm::StringRef Path);
  /// Null if it is no code.
  const File *fileAt(llvm::StringRef Path);

  /// Whether so many of the sources below it define one name that they must be of many programs.
  bool isPile(llvm::StringRef Path);

  /// Among the files that have been read.
  std::vector<Definition> definitionsOf(Word Name) const;
  /// Those below a folder that can be read.
  std::vector<Definition> definitionsBelow(llvm::StringRef Path, Word Name);
  /// Those of them that have an `#include` which may mean the file.
  std::vector<const File *> includersOf(const File &Included);
  /// Those of them that have the last part of an included name as their own.
  llvm::SmallVector<const File *, 1> namesakesOf(llvm::StringRef Included);

private:
  struct Listing {
    FolderNames Names;
    /// The subfolders that count, once `Count` is known.
    std::vector<std::string> Folders;
    /// Of the files below it, up to a little more than can be read.
    std::optional<size_t> Count;
    std::optional<std::vector<const File *>> Files;
    std::optional<Folder> Whole;
    std::optional<bool> IsPile;
  };

  /// The `#include`s that end in one name, each as its file and the whole name.
  struct Includes {
    using List = std::vector<std::pair<const File *, llvm::StringRef>>;
    List Unsorted;
    /// Where there is such a file beside the includer, that is the one which is meant.
    llvm::StringMap<llvm::SmallVector<const File *, 1>> ByFileBeside;
    List Others;
  };

  /// One of a name's definitions, and the position of the one before it plus one.
  struct Namesake {
    Definition Is;
    unsigned Earlier = 0;
  };

  Listing &list(llvm::StringRef Path);
  size_t countBelow(llvm::StringRef Path);
  const Folder &readBelow(llvm::StringRef Path);
  const File *add(std::string Path, FileNames Names);
  void indexIncludes();

  NameSource &Disk;
  llvm::BumpPtrAllocator OfOverlays;
  std::map<std::string, std::string> Overlays;
  llvm::StringMap<Listing> Listings;
  std::deque<File> Files;
  std::deque<Namesake> Definitions;
  /// By the upper bits of a name: its last definition, and how many it has.
  llvm::DenseMap<Word, std::pair<unsigned, unsigned>> ByName;
  /// These two know of so many of the files.
  size_t Indexed = 0;
  llvm::StringMap<llvm::SmallVector<const File *, 1>> ByFileName;
  llvm::StringMap<Includes> ByInclude;
};

} // namespace launchlint
