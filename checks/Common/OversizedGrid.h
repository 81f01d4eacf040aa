#pragma once

#include "Check.h"

namespace launchlint {

/// Reports a grid in which half the blocks or more fail `Guard` in every thread, however large the
/// problem is. Returns whether it did.
bool reportOversizedGrid(CheckContext &Context, const Launch &Call, const IndexGuard &Guard);

} // namespace launchlint
