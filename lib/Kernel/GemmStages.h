#pragma once

#include "Interpret/Machine.h"

namespace launchlint {

/// Absent unless the kernel is CUTLASS's, and runs an operator whose main loop has stages.
std::optional<StagedMemory> stagedMemoryOf(const Program &Code, const ir::Function *Kernel);

} // namespace launchlint
