#pragma once

#include "llvm/ADT/StringRef.h"
#include <map>
#include <string>

namespace launchlint {

/// Where a launcher whose code is not followed takes its kernel and its sizes.
/// models/launchers.yaml explains the members.
struct LauncherRow {
  static constexpr int None = -1;

  /// Empty in a row of the user's, which is kept under its name.
  llvm::StringRef Name;
  int Kernel = None, Grid = None, Block = None, Shared = None, Cluster = None, Arguments = None;
  bool IsCooperative = false, LeavesOptIn = false, IsChained = false, TakesConfig = false;
};

using LauncherRows = std::map<std::string, LauncherRow>;

/// Whatever its row says, a launcher's call has one form in the IR: a `Call` of this name.
namespace launcher_call {

constexpr llvm::StringLiteral Name = "__launchlint_launcher";
/// Its arguments. A size that is not given is a default.
enum Position : uint8_t { Kernel, Grid, Block, Shared, Cluster, FirstArgument };
/// The bits of its `Value`.
enum Trait : uint8_t { IsCooperative = 1, LeavesOptIn = 2, TakesConfig = 4 };

} // namespace launcher_call
} // namespace launchlint
