#pragma once

#include "Model/ResourceUsage.h"
#include "llvm/Support/Error.h"

namespace launchlint {

/// Whether the bytes begin with one of Clang's offload bundles, compressed or not.
bool isOffloadBundle(llvm::StringRef Bytes);

/// Adds the kernels of every AMD code object in a run of offload bundles.
llvm::Error readOffloadBundles(llvm::StringRef Bytes, std::vector<ResourceUsage> &Kernels);

/// Adds the kernels that a code object's metadata describes.
llvm::Error readAmdCodeObject(llvm::StringRef Bytes, std::vector<ResourceUsage> &Kernels);

} // namespace launchlint
