#pragma once

#include "llvm/Support/JSON.h"

namespace launchlint {

/// Parses a file that users own. An error gives the line and the cause, but not the file.
llvm::Expected<llvm::json::Value> parseJson(llvm::StringRef Text);

} // namespace launchlint
