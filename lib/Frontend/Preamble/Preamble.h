#pragma once

#include "llvm/ADT/StringRef.h"
#include <set>
#include <string>

namespace launchlint {

struct Workspace;

/// Whether an installed header of that name means the same wherever it is included.
bool isLasting(llvm::StringRef Header);

/// Sets the workspace's standard and preamble. The headers in the branches that the host pass is
/// likely to take are tentative.
void planPreamble(Workspace &Shared);

/// The installed headers that the project's code included in a pass, and that can be read first.
struct InstalledIncludes {
  void noteMacro(llvm::StringRef Name);
  void noteHeader(llvm::StringRef Name);

  std::set<std::string> Names;
  /// The project has set a macro that any later header may read; that only a vendor's do; or that
  /// only CUB and Thrust do.
  bool StoppedAll = false, StoppedVendors = false, StoppedAlgorithms = false;
};

/// Those that the preamble does not name.
std::set<std::string> lackedByPreamble(std::set<std::string> Headers, const Workspace &Shared);

/// Replaces the preamble's tentative headers.
void setTentative(Workspace &Shared, std::set<std::string> Headers);

} // namespace launchlint
