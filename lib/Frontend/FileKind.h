#pragma once

#include "Arch/Arch.h"
#include "llvm/ADT/StringRef.h"

namespace launchlint {

/// What a file's name says.
struct FileKind {
  /// It may hold GPU code.
  bool IsCode = false, IsHeader = false;
  /// Set for the extensions that only GPU code has.
  std::optional<Vendor> Dialect;
  bool IsC = false;

  bool isSource() const { return IsC || (IsCode && !IsHeader); }
};
FileKind kindOf(llvm::StringRef Path);

} // namespace launchlint
