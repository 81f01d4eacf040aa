#pragma once

#include "Frontend/ParseRequest.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <set>

namespace launchlint {

/// The files as Clang sees them: built-in headers, then overlays, then the disk, all decoded.
/// Each is read once, so every pass sees the same text, and every question asked is remembered.
class SourceFiles : public llvm::vfs::ProxyFileSystem {
public:
  explicit SourceFiles(const std::map<std::string, std::string> &Overlays);

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine &Path) override;
  bool exists(const llvm::Twine &Path) override { return bool(status(Path)); }

  /// The decoded text. An error's message does not name the file.
  llvm::Expected<llvm::StringRef> text(llvm::StringRef Path);
  bool isFile(const llvm::Twine &Path);
  bool isFolder(const llvm::Twine &Path);
  /// The paths of a folder's entries, sorted.
  std::vector<std::string> list(llvm::StringRef Folder);

  /// Makes bytes, which must outlive this object, readable as they are.
  void addBinary(llvm::StringRef Path, llvm::StringRef Bytes);
  /// Makes a path stand for a built-in header.
  void redirect(llvm::StringRef Path, llvm::StringRef BuiltinPath);

  /// What the disk was asked, which decides when a result is stale.
  struct Dependencies {
    std::set<std::string> Read, Missed, Listed;

    void merge(Dependencies Other) {
      Read.merge(Other.Read);
      Missed.merge(Other.Missed);
      Listed.merge(Other.Listed);
    }
  };
  Dependencies &dependencies() { return Asked; }

private:
  struct Entry {
    llvm::ErrorOr<llvm::vfs::Status> Status = std::errc::no_such_file_or_directory;
    llvm::StringRef Text;
    std::unique_ptr<llvm::MemoryBuffer> Storage;
    /// Why a file that exists cannot be used.
    std::string Problem;
  };

  Entry &entry(llvm::StringRef Path);
  void loadBuiltin(llvm::StringRef Path, Entry &Into);
  void loadFromDisk(llvm::StringRef Path, Entry &Into);
  static void decode(std::unique_ptr<llvm::MemoryBuffer> Bytes, Entry &Into);

  const std::map<std::string, std::string> &Overlays;
  llvm::StringMap<Entry> Entries;
  Dependencies Asked;
};

} // namespace launchlint
