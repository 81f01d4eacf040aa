#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace launchlint {

/// A file that cmake/Embed.cmake compiled into the binary. A NUL byte follows its text.
struct EmbeddedFile {
  llvm::StringRef Name;
  llvm::StringRef Text;
};

} // namespace launchlint
