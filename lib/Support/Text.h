#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include <cstdint>
#include <string>

namespace launchlint {

/// "1 block", "2 blocks".
std::string counted(int64_t Count, llvm::StringRef Noun);

/// "50%", "66.7%".
std::string percent(double Fraction);

/// "a", "a and b", "a, b and c".
std::string listed(llvm::ArrayRef<std::string> Items);

/// The message with the innermost template arguments of each long quoted name left out:
/// `'Kernel<Gemm<...>>'`.
std::string withShortNames(llvm::StringRef Message);

/// "; did you mean 'x'?" for the candidate that `Typed` is most likely a misspelling of, or
/// `Otherwise` if none is close.
std::string suggestion(llvm::StringRef Typed, llvm::ArrayRef<std::string> Candidates,
                       const llvm::Twine &Otherwise);

} // namespace launchlint
