#pragma once

#include "IR/Module.h"

namespace launchlint {

/// Reads every lazy part that a run from another file may read, so that the stored module has it.
/// False if the module is too large for that.
bool completeForExport(const ir::Unit &Pass);

} // namespace launchlint
