#pragma once

#include "llvm/ADT/ArrayRef.h"

namespace launchlint {

/// The whole `launchlint` command, given its arguments with the program's name first. Returns the
/// exit status.
int runCommand(llvm::ArrayRef<const char *> Arguments);

} // namespace launchlint
