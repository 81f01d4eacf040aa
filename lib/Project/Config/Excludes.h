#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace launchlint {

/// Whether the last of the patterns to match the path, or one of its folders, excludes it. They
/// start at `Folder`. Both are absolute.
bool isExcludedBy(llvm::ArrayRef<std::string> Patterns, llvm::StringRef Folder,
                  llvm::StringRef Path);

/// A pattern for a file or a folder, in the configuration that lies in `Folder`.
std::string patternFor(llvm::StringRef Folder, llvm::StringRef Path);

} // namespace launchlint
