#pragma once

#include "Model/ResourceUsage.h"
#include "llvm/ADT/StringRef.h"
#include <vector>

namespace launchlint {

/// The kernels that `-Xptxas -v` or `--resource-usage` reported in a build log, as it was saved.
std::vector<ResourceUsage> readPtxasLog(llvm::StringRef Bytes);

} // namespace launchlint
