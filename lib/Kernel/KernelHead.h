#pragma once

#include "Interpret/Machine.h"

namespace launchlint {

/// Fills in all that a kernel's declarations say: its names, its bounds and its other attributes.
void describeHead(const Program &Code, const FunctionValue &Function, Kernel &Into);

} // namespace launchlint
