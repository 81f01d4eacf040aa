#pragma once

#include "BuildFiles/Project.h"
#include <set>

namespace launchlint::build {

/// Follows `add_subdirectory` and `include`, and takes each CMakeLists.txt that it reads out of
/// `Unread`. `Cache` holds what the command line would set.
void readCMake(llvm::StringRef File, Variables Cache, std::set<std::string> &Unread, Project &Into);
/// The cache variables of a CMakePresets.json.
Variables readPresets(llvm::StringRef File, Project &Into);
void readMakefile(llvm::StringRef File, Project &Into);
void readSetupPy(llvm::StringRef File, Project &Into);
/// A CI definition, shell script, Dockerfile or pyproject.toml. Returns what it assigns.
Variables readScript(llvm::StringRef File, Project &Into);

} // namespace launchlint::build
