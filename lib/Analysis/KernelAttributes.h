#pragma once

#include "Analysis/Program.h"
#include "Analysis/Value.h"
#include "Model/Facts.h"

namespace launchlint {

/// Fills in the bounds and the other attributes that the kernel's declarations give it.
void readAttributes(const Program &Code, const FunctionValue &Function, Kernel &Into);

} // namespace launchlint
