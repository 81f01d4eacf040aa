#pragma once

#include "Analysis/Value.h"

namespace launchlint {

/// The function's name as users write it. `Bindings` gives the arguments of a template that Clang
/// did not instantiate.
std::string displayName(const clang::FunctionDecl *Function, const Frame *Bindings);

/// Tells kernels and their instantiations apart, and is the same in every pass.
std::string keyOfKernel(const FunctionValue &Kernel);

/// As in ptxas's output. Where Clang lacks the types of some parameters, it is the demangled name
/// with `?` for those. Empty where the declaration has errors or unknown template arguments.
std::string mangledName(const clang::FunctionDecl *Kernel, const Frame *Bindings);

} // namespace launchlint
