#pragma once

#include "Check.h"

namespace launchlint {

/// Whether one of a launch's `Values` is, on that path, a 0 or a -1 that other branches overwrite,
/// or negative because of such a -1. The path is then not meant to be taken.
bool isPlaceholder(const CheckContext &Context, const Launch &Call,
                   llvm::ArrayRef<const Term *> Values, const Path &Way);

} // namespace launchlint
