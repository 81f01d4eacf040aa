#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace launchlint {

/// One program's run in a line for the shell.
struct ShellCommand {
  /// What earlier commands exported comes first, as `NAME=VALUE`.
  std::vector<std::string> Words;
  /// Absolute; a `cd` before it has been followed.
  std::string Directory;
};

/// The commands of `a && b; c`, and those inside `sh -c`. Nothing is expanded.
std::vector<ShellCommand> commandsInLine(llvm::StringRef Line, llvm::StringRef Directory);
/// The same for a command that has been split into words.
std::vector<ShellCommand> commandsInWords(llvm::ArrayRef<std::string> Words,
                                          llvm::StringRef Directory);

} // namespace launchlint
