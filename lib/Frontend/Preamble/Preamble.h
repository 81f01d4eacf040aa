#pragma once

#include "llvm/ADT/StringRef.h"
#include <set>
#include <string>

namespace launchlint {

struct Workspace;

/// Whether an installed header of that name means the same wherever it is included.
bool isLasting(llvm::StringRef Header);

/// Sets the workspace's standard and preamble. Returns the headers of its last part, if that holds
/// those which lie inside an `#if` and which the host pass is only likely to include.
std::set<std::string> planPreamble(Workspace &Shared);

/// The installed headers that the project's code included in a pass, and that can be read first.
struct InstalledIncludes {
  void noteMacro(llvm::StringRef Name);
  void noteHeader(llvm::StringRef Name);

  std::set<std::string> Names;
  /// The project has set a macro that any later header may read; that only a vendor's do; or that
  /// only CUB and Thrust do.
  bool StoppedAll = false, StoppedVendors = false, StoppedAlgorithms = false;
};

/// A further part, of those that the preamble lacks. Empty if there are none.
std::string partFor(const std::set<std::string> &Headers, const Workspace &Shared);

} // namespace launchlint
