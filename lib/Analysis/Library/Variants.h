#pragma once

#include "Analysis/Evaluator.h"

namespace launchlint {

/// A `std::variant` is kept as its index, and as its alternatives by their positions.
const Value *callVariant(Evaluator &Run, const Call &Made);

} // namespace launchlint
