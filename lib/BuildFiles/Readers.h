#pragma once

#include "BuildFiles/Description.h"
#include <set>

namespace launchlint::build {

/// Follows `add_subdirectory` and `include`, and takes each CMakeLists.txt that it reads out of
/// `Unread`. `Cache` holds what the command line would set.
void readCMake(llvm::StringRef File, Variables Cache, std::set<std::string> &Unread,
               Description &Into);
/// The cache variables of a CMakePresets.json.
Variables readPresets(llvm::StringRef File, Description &Into);
void readMakefile(llvm::StringRef File, Description &Into);
void readSetupPy(llvm::StringRef File, Description &Into);
/// A CI definition, shell script, Dockerfile or pyproject.toml. Returns what it assigns.
Variables readScript(llvm::StringRef File, Description &Into);

} // namespace launchlint::build
