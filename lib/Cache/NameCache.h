#pragma once

#include "Cache/CacheFolder.h"
#include "Project/Names/NameTree.h"
#include "Support/Stamps.h"

namespace launchlint {

/// Lists and scans only the folders and files that have changed since they were kept. A project has
/// one entry for all of them, as most questions about a name end at its root.
class NameCache final : public NameSource {
public:
  /// `Cache` may be null.
  explicit NameCache(const CacheFolder *Cache) : Cache(Cache) {}

  /// Must come before anything in the project is asked for.
  void addProject(llvm::StringRef Root);

  FolderNames list(llvm::StringRef Folder) override;
  FileNames namesIn(llvm::StringRef File) override;
  void keep() override;

private:
  struct Record {
    Stamp State;
    llvm::StringRef Bytes;
  };
  struct Project {
    std::string Entry;
    size_t Size = 0;
    /// The bytes of text that have been read since it was written.
    size_t News = 0;
  };

  template <class T> T find(llvm::StringRef Path, llvm::function_ref<T()> Read);
  std::string pathOfEntry(llvm::StringRef Root) const;

  const CacheFolder *Cache;
  /// By root. Records point into their entries, or into the arena.
  llvm::StringMap<Project> Projects;
  llvm::StringMap<Record> Records;
  llvm::BumpPtrAllocator Arena;
};

} // namespace launchlint
