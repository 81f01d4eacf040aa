#pragma once

#include "IR/Module.h"

namespace launchlint {

/// Reads every lazy part that a run from another file may read, so that the stored module has it.
/// False if the module is too large for that.
bool completeForExport(const ir::Unit &Pass);

/// Changes when anything does that can be reached from those names. Unless it is `WithPlaces`, code
/// that only moves to other lines does not change it.
uint64_t digestOfNames(const ir::Unit &Export, llvm::ArrayRef<std::string> Names, bool WithPlaces);

} // namespace launchlint
