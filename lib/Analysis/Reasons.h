#pragma once

#include "llvm/ADT/StringRef.h"

/// Why a value is unknown although the source decides it. A test on such a value may have only one
/// outcome, unlike a test on an input or on the result of code out of sight.
namespace launchlint::reason {

constexpr llvm::StringLiteral Loop = "changes in a loop that is not followed to its end",
                              ArrayRead = "is read at an index that is not known",
                              ArrayWrite = "is written at an index that is not followed";

inline bool isLostTrackOf(llvm::StringRef Reason) {
  return Reason == Loop || Reason == ArrayRead || Reason == ArrayWrite;
}

} // namespace launchlint::reason
