#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>
#include <string>

namespace launchlint {

/// "1 block", "2 blocks".
std::string counted(int64_t Count, llvm::StringRef Noun);

/// "50%", "66.7%".
std::string percent(double Fraction);

/// "a", "a and b", "a, b and c".
std::string listed(llvm::ArrayRef<std::string> Items);

/// The candidate that `Typed` is most likely a misspelling of, if any is close.
std::optional<std::string> nearest(llvm::StringRef Typed, llvm::ArrayRef<std::string> Candidates);

} // namespace launchlint
