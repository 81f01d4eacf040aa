#pragma once

#include "llvm/ADT/StringRef.h"
#include <set>
#include <string>

namespace launchlint {

struct Workspace;

/// Whether an installed header of that name means the same wherever it is included.
bool isLasting(llvm::StringRef Header);

/// Sets the workspace's standard and preamble.
void planPreamble(Workspace &Shared);

/// The installed headers that the project's code included in a pass, and that can be read first.
struct InstalledIncludes {
  void noteMacro(llvm::StringRef Name);
  void noteHeader(llvm::StringRef Name);

  std::set<std::string> Names;
  /// The project has set a macro that any later header may read; or one that only a vendor's do.
  bool StoppedAll = false, StoppedVendors = false;
};

/// Adds those that the plan lacks, because they lie inside an `#if`. False if there are none.
bool extendPreamble(Workspace &Shared, const InstalledIncludes &Seen);

} // namespace launchlint
