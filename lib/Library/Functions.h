#pragma once

#include "Library/LibraryModel.h"

namespace launchlint {

/// Mathematics, `<utility>` and `memcpy`. Null for any other function.
const Value *callStandardFunction(Machine &Run, const Call &Made);

} // namespace launchlint
