#pragma once

#include "Library/LibraryModel.h"

namespace launchlint {

/// The constructors and methods of Thrust's vectors, of which only the size is kept; else null.
const Value *callThrustVector(Machine &Run, const Call &Made);

} // namespace launchlint
