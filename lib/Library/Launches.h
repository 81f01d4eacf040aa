#pragma once

#include "Library/LibraryModel.h"

namespace launchlint {

/// Reads the kernel and the configuration of a launch function's call, and records them.
const Value *callLaunchApi(Machine &Run, const Call &Made);
/// Gives a launch that was recorded as a graph's node one more attribute.
const Value *setNodeAttribute(Machine &Run, const Call &Made);

} // namespace launchlint
