#pragma once

#include "llvm/Support/Error.h"
#include <string>

namespace launchlint {

/// Refuses what is not YAML, and the slips that YAML reads as something else in silence: a quote
/// that is not closed, or an entry that starts with `!`. After it, `YAML::LoadAll` is safe to call.
/// An error names the file, the line and the cause.
llvm::Error checkYaml(const std::string &Text, llvm::StringRef FileName);

} // namespace launchlint
