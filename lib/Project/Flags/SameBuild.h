#pragma once

#include "Project/Flags/CompileFlags.h"

namespace launchlint {

/// Which of another file's commands is linked with one way to compile a file, going by their macros
/// and their platform. `Own` is that way, and `Variants` are all of that file's. Absent if the
/// other file fits another variant better. `Others` is not empty.
std::optional<size_t> commandOfSameBuild(const CompileFlags &Own,
                                         llvm::ArrayRef<CompileFlags> Variants,
                                         llvm::ArrayRef<CompileFlags> Others);

} // namespace launchlint
