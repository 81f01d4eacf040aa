#pragma once

#include "Checks.h"
#include "llvm/Support/Error.h"

namespace launchlint {

/// Whether `Name` matches a pattern in which `*` stands for any text.
bool matchesCheck(llvm::StringRef Pattern, llvm::StringRef Name);

/// The checks that a name or pattern means, with or without `launch-`. None is an error, which
/// suggests the nearest name.
llvm::Expected<std::vector<const CheckInfo *>> findChecks(llvm::StringRef Pattern);

std::set<std::string> defaultChecks();

/// Applies a list of patterns, separated by commas or white space. One after `-` removes checks.
llvm::Error selectChecks(llvm::StringRef Patterns, std::set<std::string> &Enabled);

} // namespace launchlint
