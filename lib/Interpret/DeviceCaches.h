#pragma once

#include "Interpret/Frame.h"

namespace launchlint {

class Interpreter;

/// What a function gives that keeps a property of the GPU in a `static`, and so gives the same on
/// every call. Null for any other function.
const Value *cachedDeviceValue(Interpreter &Run, const Call &Made, const ir::Function *Definition);

} // namespace launchlint
