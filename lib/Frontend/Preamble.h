#pragma once

#include "llvm/ADT/StringRef.h"
#include <string>

namespace launchlint {

struct Workspace;

/// The `#define` line for `NAME` or `NAME=VALUE`.
std::string defineDirective(llvm::StringRef Macro);

/// Sets the workspace's standard and preamble.
void planPreamble(Workspace &Shared);

} // namespace launchlint
