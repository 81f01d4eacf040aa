#pragma once

#include "Library/LibraryModel.h"

namespace launchlint {

/// What code asks of an object whose contents are not listed: a container's size, whether an
/// `optional` or a smart pointer is set, an `error_code`'s value. The answers agree with each
/// other.
const Value *callQuery(Machine &Run, const Call &Made);

} // namespace launchlint
