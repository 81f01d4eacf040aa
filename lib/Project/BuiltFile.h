#pragma once

#include "Resources/UsageTable.h"
#include "llvm/Support/Error.h"

namespace launchlint {

/// A log or a binary that has been read.
struct BuiltFile {
  std::string Path;
  /// In nanoseconds.
  int64_t Modified = 0;
  bool IsLog = false;
  UsageTable Kernels;
};

/// What the user's options name.
struct NamedResources {
  std::vector<BuiltFile> Files;
  /// The options' own paths, for messages.
  std::vector<std::string> Paths;
};

/// The warning for a binary that `readBinary` failed on. Where cuobjdump is missing it names
/// `Group` instead, so that it is given once for many files.
std::string unreadable(llvm::StringRef Path, llvm::StringRef Group, llvm::Error Cause);

} // namespace launchlint
