#pragma once

#include "Support/SourceText.h"
#include <vector>

namespace launchlint {

struct FolderEntry {
  std::string Name;
  /// A link to a folder is a link, not a folder.
  bool IsFolder = false, IsLink = false;
};
/// Sorted by name.
llvm::Expected<std::vector<FolderEntry>> listFolder(llvm::StringRef Folder);

/// The most that is read of what people write, and of what programs write.
constexpr uint64_t MaxSourceBytes = 64 << 20, MaxDataBytes = 1 << 30;

/// Reads and decodes a file or a pipe; `-` is standard input. The error does not name the file.
llvm::Expected<SourceText> readText(llvm::StringRef Path, uint64_t MaxBytes = MaxDataBytes);
/// The decoded text of a regular source file; empty for anything else, and if it cannot be read.
std::string textOrNothing(llvm::StringRef Path);
/// Replaces the file that `Path` leads to in one step, keeping its mode and owner. The error does
/// not name the file.
llvm::Error replaceFile(llvm::StringRef Path, llvm::StringRef Bytes);

/// "PLACE: message".
llvm::Error errorAt(const llvm::Twine &Place, llvm::Error Cause);

} // namespace launchlint
