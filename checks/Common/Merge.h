#pragma once

#include "Check.h"

namespace launchlint {

/// Makes one finding of one check's drafts at each place, whatever their targets, instantiations
/// and callers.
std::vector<Finding> mergeDrafts(llvm::ArrayRef<Draft> Drafts, const CheckSettings &Settings);

} // namespace launchlint
