#pragma once

#include "Library/LibraryModel.h"

namespace launchlint {

/// A `std::variant` is kept as its index, and as its alternatives by their positions.
const Value *callVariant(Machine &Run, const Call &Made);

} // namespace launchlint
