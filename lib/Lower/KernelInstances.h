#pragma once

#include "Frontend/KernelInstance.h"
#include "llvm/ADT/ArrayRef.h"
#include <optional>

namespace clang {
class FunctionDecl;
} // namespace clang

namespace launchlint {

/// Those of the kernels that code has instantiated by using them. Absent if one of them cannot be
/// named at file scope, as one that is given a lambda cannot.
std::optional<KernelInstances> instancesAmong(llvm::ArrayRef<const clang::FunctionDecl *> Kernels);

} // namespace launchlint
