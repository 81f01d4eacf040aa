#pragma once

#include "llvm/ADT/StringRef.h"
#include <initializer_list>

namespace launchlint {

/// Whether a word of a name in any style, such as `gpuAssert` or `TORCH_CHECK`, is one of `Words`,
/// which are in lower case. Digits are not part of a word.
bool hasWord(llvm::StringRef Name, std::initializer_list<llvm::StringRef> Words);

/// Whether a value is named like one that comes from the device, and so is not free to be anything.
bool namesDeviceLimit(llvm::StringRef Name);

/// Whether a value may tell which GPU is in use, as `cc` or `smVersion` does.
bool namesGpu(llvm::StringRef Name);

} // namespace launchlint
