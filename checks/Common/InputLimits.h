#pragma once

#include "Checks.h"
#include "Model/InputLimit.h"

namespace launchlint {

/// One for each launch, target and input. An end is given only if the next value was replayed and
/// fails, and no positive value before it can fail in the same way.
std::vector<InputLimit> findInputLimits(UnitFacts &Facts, const CheckSettings &Settings);

} // namespace launchlint
