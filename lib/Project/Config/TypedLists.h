#pragma once

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

/// The lists that people type into one value of a configuration, as they would on a command line.
namespace launchlint {

struct TypedDefines {
  /// Each with its `-D` or `-U`.
  std::vector<std::string> Flags;
  /// In `A=int, B` the comma was left in the value, though it may be meant to start a macro.
  bool IsAmbiguous = false;
};
/// `A=1, B=2` and `-DA -D B=2`; but `SHAPE=32,8` and `T=unsigned int` are one macro each.
TypedDefines splitDefines(llvm::StringRef Text);

/// `a, b` and `-Ia -Ib`; but a path that exists, from `Folder`, is taken as it is. Backslashes
/// between names become slashes.
std::vector<std::string> splitPaths(llvm::StringRef Text, llvm::StringRef Folder);

} // namespace launchlint
