#pragma once

#include "Library/LibraryModel.h"

namespace launchlint {

/// What code asks of an object whose contents are not listed: a container's size, whether an
/// `optional` or a smart pointer is set, an `error_code`'s value. The answers agree with each
/// other.
const Value *callQuery(Machine &Run, const Call &Made);
/// The measures of an input whose methods are out of sight, as tensors and matrices have them.
const Value *callMeasure(Machine &Run, const Call &Made);

/// Absent unless the range is an input whose items a caller chooses freely.
std::optional<Traversal> traverseInput(Machine &Run, const Value *Range, const ir::Class *Class);
/// The input whose `begin()` and `end()` these are. Null if there is none.
const Value *inputBetween(Values &Make, const Value *First, const Value *Last);

} // namespace launchlint
