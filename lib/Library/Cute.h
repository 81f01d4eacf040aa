#pragma once

#include "Library/LibraryModel.h"

namespace launchlint {

/// CuTe's integers, whose value is in their type: `dim3 block(size(mma))` converts one.
const Value *callStaticInteger(Machine &Run, const Call &Made);

} // namespace launchlint
