#pragma once

#include "Project/Init/Proposal.h"
#include <set>

namespace launchlint {

/// What a GPU source is built for. Both lists are empty if the build files do not tell.
struct SourceTargets {
  llvm::StringRef File;
  Vendor Dialect;
  /// `Sure` has only targets of its own vendor. `Possible` has those too.
  std::set<std::string> Sure, Possible;
  /// The main build compiles it, and leaves its targets to the list for the whole project.
  bool TakesCommonList = false;
};

/// The files and folders below `Root` whose targets are not the project's.
std::vector<ProposedPart> partsOf(llvm::ArrayRef<SourceTargets> Sources,
                                  llvm::ArrayRef<ProposedValue> ForAll, llvm::StringRef Root);

} // namespace launchlint
