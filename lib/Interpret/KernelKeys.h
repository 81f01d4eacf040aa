#pragma once

#include "Interpret/Value.h"

namespace launchlint {

/// The function's name as users write it. `Bindings` gives the arguments of a template that the
/// compiler did not instantiate.
std::string displayName(const ir::Function *Function, const Frame *Bindings);

/// Tells kernels and their instantiations apart, and is the same in every pass.
std::string keyOfKernel(const FunctionValue &Kernel);

/// The integer fields of a small struct that a kernel takes by value. They count as further
/// parameters, after the declared ones.
llvm::SmallVector<const ir::Field *> sizeFieldsOf(const ir::Variable *Parameter);

} // namespace launchlint
