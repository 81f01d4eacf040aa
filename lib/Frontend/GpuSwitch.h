#pragma once

#include "Arch/Arch.h"
#include "llvm/ADT/StringRef.h"

namespace launchlint {

/// Whether a macro is named as one that turns on a project's support for the vendor's GPUs. `GPU`,
/// `HAVE_CUDA` and `APP_CUDA_ENABLED` are; `NO_CUDA` and `USE_CUDA_GRAPHS` are not.
bool isGpuSwitch(llvm::StringRef Macro, Vendor Platform);

} // namespace launchlint
