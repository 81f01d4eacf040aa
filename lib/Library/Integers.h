#pragma once

#include "Library/LibraryModel.h"

namespace launchlint {

/// `std::gcd`, `std::lcm` and the functions of `<bit>`. Null for what it does not know.
const Value *callIntegerFunction(Machine &Run, const Call &Made);

} // namespace launchlint
