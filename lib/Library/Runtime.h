#pragma once

#include "Library/LibraryModel.h"

namespace launchlint {

/// The calls of CUDA and HIP that ask about a device or set a kernel's attributes; else null.
const Value *callRuntime(Machine &Run, const Call &Made);
/// Null unless it is a field of `cudaDeviceProp` that the database gives.
const Value *deviceField(Values &Make, llvm::StringRef Class, llvm::StringRef Field);
/// The enumerator that an argument is or holds, in lower case and without underscores.
std::string enumeratorName(const Value *Held, const ir::Type *Type, const ir::Node *Written);

} // namespace launchlint
