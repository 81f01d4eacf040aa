#pragma once

#include "Model/NameList.h"

namespace launchlint {

/// Whether a value is named like one that comes from the device, and so is not free to be anything.
bool namesDeviceLimit(llvm::StringRef Name);

/// Whether a value may tell which GPU is in use, as `cc` or `smVersion` does.
bool namesGpu(llvm::StringRef Name);

} // namespace launchlint
