#pragma once

#include "llvm/ADT/StringRef.h"
#include <string>

namespace launchlint {

/// "ns::k<4>(float*, int)": the same for nvcc's and Clang's symbol of one kernel, although the two
/// mangle `static`, anonymous namespaces and dependent template parameters differently. `Symbol`
/// may be such a signature already.
std::string signatureOf(llvm::StringRef Symbol);

/// Whether the two are equal, if each `?` in `Pattern` may stand for any one parameter.
bool fitsSignature(llvm::StringRef Pattern, llvm::StringRef Signature);

/// False when nvcc has put the name of a source file into the symbol, and `File` is another source
/// file. A header may be part of any.
bool mayComeFrom(llvm::StringRef Symbol, llvm::StringRef File);

} // namespace launchlint
