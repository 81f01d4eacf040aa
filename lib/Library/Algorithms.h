#pragma once

#include "Library/LibraryModel.h"

namespace launchlint {

/// The searches, sums and loops of `<algorithm>` and `<numeric>`. Null for what it does not know.
const Value *callAlgorithm(Machine &Run, const Call &Made);

} // namespace launchlint
