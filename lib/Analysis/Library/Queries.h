#pragma once

#include "Analysis/Evaluator.h"

namespace launchlint {

/// What code asks of an object whose contents are not listed: a container's size, whether an
/// `optional` or a smart pointer is set, an `error_code`'s value. The answers agree with each
/// other.
const Value *callQuery(Evaluator &Run, const Call &Made);

} // namespace launchlint
