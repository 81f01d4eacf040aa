#pragma once

#include "Analysis/Evaluator.h"

namespace launchlint {

/// C strings, `std::string` and `std::string_view`, and the numbers that are read from them.
const Value *callText(Evaluator &Run, const Call &Made);

} // namespace launchlint
