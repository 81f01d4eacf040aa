#pragma once

#include "llvm/Support/Error.h"

namespace launchlint {

/// The folder that holds results and parsed headers. Any file in it may vanish at any time.
class CacheFolder {
public:
  static constexpr uint64_t DefaultMegabytes = 1024;

  /// launchlint's folder under XDG_CACHE_HOME, or an empty string.
  static std::string usualPlace();
  /// Uses a subfolder of `Place`, so that trimming never meets files that are not launchlint's.
  /// Fails if it cannot be made, or if another user could write to it.
  static llvm::Expected<CacheFolder> open(llvm::StringRef Place, uint64_t Megabytes);

  const std::string &root() const { return Root; }
  std::string results() const;
  std::string headers() const;
  bool isWritable() const;

  /// Removes the files that were used longest ago, until the rest fit.
  void trim() const;
  /// The same, unless some process did so within the last seconds.
  void trimIfDue() const;

private:
  CacheFolder(std::string Root, uint64_t MaxBytes) : Root(std::move(Root)), MaxBytes(MaxBytes) {}

  std::string Root;
  uint64_t MaxBytes;
};

/// A file in the cache, behind a digest. Absent if it is missing or damaged.
std::optional<std::string> readEntry(llvm::StringRef Path);
void writeEntry(llvm::StringRef Path, const std::string &Bytes);

/// A temporary place for a cache, for when there is no other. It is made on first use.
class ScratchFolder {
public:
  ScratchFolder() = default;
  ScratchFolder(const ScratchFolder &) = delete;
  ~ScratchFolder() { remove(); }

  llvm::Expected<CacheFolder> open(uint64_t Megabytes);
  void remove();

private:
  std::string Place;
};

} // namespace launchlint
