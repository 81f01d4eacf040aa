#pragma once

#include "llvm/ADT/StringRef.h"
#include <cstdint>

namespace launchlint {

/// The same for nvcc's and Clang's symbol of one kernel. The two mangle `static`, anonymous
/// namespaces and dependent template parameters differently, so this hashes the demangled name and
/// parameters.
uint64_t signatureHash(llvm::StringRef Symbol);

/// False when nvcc has put the name of a source file into the symbol, and `File` is another source
/// file. A header may be part of any.
bool mayComeFrom(llvm::StringRef Symbol, llvm::StringRef File);

} // namespace launchlint
