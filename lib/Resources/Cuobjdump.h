#pragma once

#include "Model/ResourceUsage.h"
#include "llvm/Support/Error.h"

namespace launchlint {

/// The path of NVIDIA's cuobjdump in `Toolkit`, a usual toolkit or on PATH; empty if there is none.
/// The program will be run, so `Toolkit` must be the user's word, not a project's.
std::string findCuobjdump(llvm::StringRef Toolkit);

/// Asks `Program` for the kernels of the file at an absolute path. `IsLinked` is false for
/// relocatable device code.
llvm::Expected<std::vector<ResourceUsage>> askCuobjdump(llvm::StringRef Program,
                                                        llvm::StringRef Path, bool IsLinked);

} // namespace launchlint
