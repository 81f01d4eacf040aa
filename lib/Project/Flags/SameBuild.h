#pragma once

#include "Project/Flags/CompileFlags.h"

namespace launchlint {

/// The positions of another file's commands that may be linked with one way to compile a file,
/// going by their macros, headers and platform. `Own` is that way, and `Variants` are all of that
/// file's. A command that fits another variant better is not among them.
llvm::SmallVector<size_t> commandsOfSameBuild(const CompileFlags &Own,
                                              llvm::ArrayRef<CompileFlags> Variants,
                                              llvm::ArrayRef<CompileFlags> Others);

} // namespace launchlint
