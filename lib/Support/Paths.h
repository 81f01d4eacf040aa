#pragma once

#include "Support/SourceText.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <vector>

namespace launchlint {

std::string joinPath(llvm::StringRef Folder, llvm::StringRef Name);
/// `Path` from the absolute folder `Base`, without dots. Links are kept unless `..` follows one.
std::string absolutePath(llvm::StringRef Path, llvm::StringRef Base);
/// Without links, or `Path` itself if it does not exist.
std::string realPath(llvm::StringRef Path);
std::string workingFolder();

/// Whether `Path` is `Folder` or lies in it, going by their text.
bool isWithin(llvm::StringRef Path, llvm::StringRef Folder);
/// What follows `Folder` in a path that lies within it.
llvm::StringRef pathFrom(llvm::StringRef Folder, llvm::StringRef Path);

/// The first of `Folder` and its parents that is wanted, or an empty string.
llvm::StringRef findUpwards(llvm::StringRef Folder, llvm::function_ref<bool(llvm::StringRef)> Want);
/// The git checkout that holds `Folder`, or an empty string.
llvm::StringRef checkoutOf(llvm::StringRef Folder);

struct FolderEntry {
  std::string Name;
  /// A link to a folder is a link, not a folder.
  bool IsFolder = false, IsLink = false;
};
/// Sorted by name.
llvm::Expected<std::vector<FolderEntry>> listFolder(llvm::StringRef Folder);

/// Reads and decodes a file or a pipe; `-` is standard input. The error does not name the file.
llvm::Expected<SourceText> readText(llvm::StringRef Path);
/// The decoded text of a regular file; empty for anything else, and if it cannot be read.
std::string textOrNothing(llvm::StringRef Path);
/// Replaces the file that `Path` leads to in one step, keeping its mode and owner. The error does
/// not name the file.
llvm::Error replaceFile(llvm::StringRef Path, llvm::StringRef Bytes);

/// "PLACE: message".
llvm::Error errorAt(const llvm::Twine &Place, llvm::Error Cause);

} // namespace launchlint
