#pragma once

#include "Library/LibraryModel.h"

namespace launchlint {

/// The functions and constructors that put together a configuration for `cuda::launch`.
const Value *callLaunchConfig(Machine &Run, const Call &Made);

/// Gives a launch the sizes in such a configuration. `KernelType` is that of a function or a
/// functor.
void applyLaunchConfig(Machine &Run, const Value *Config, const ir::Node *Written,
                       const ir::Type *KernelType, Launch &Into);

} // namespace launchlint
