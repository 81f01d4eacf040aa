#pragma once

#include "llvm/Support/JSON.h"

namespace launchlint {

/// Parses a file that users own. An error gives the line and the cause, but not the file.
llvm::Expected<llvm::json::Value> parseJson(llvm::StringRef Text);

/// `Text` with replacement characters where it is not UTF-8, which JSON has to be.
std::string asUtf8(llvm::StringRef Text);

} // namespace launchlint
