#pragma once

#include "Project/Flags/CompileFlags.h"

namespace launchlint {

/// The position of the command of another file that goes with one way to compile a file, by their
/// macros, headers and platform. `Own` is that way, and `Variants` are all of that file's. Absent
/// if each has a setting that marks another variant, and none that marks this one.
std::optional<size_t> commandOfSameBuild(const CompileFlags &Own,
                                         llvm::ArrayRef<CompileFlags> Variants,
                                         llvm::ArrayRef<CompileFlags> Others);

} // namespace launchlint
