#pragma once

#include "Check.h"
#include "Solver/Footprint.h"

/// What the `perf-*` checks share.
namespace launchlint {

Footprint footprintOf(const CheckContext &Context, const Kernel *Function);

/// The configurations of a launch whose speed can be judged: the block size is exact, the block
/// fits an SM, and inputs that lead there have been found. `<<<1, 1>>>` is serial on purpose, and
/// is left out.
std::vector<Residency> runnableCases(const CheckContext &Context, const Launch &Call);

/// Says so where the resident blocks were computed without the registers.
void noteUnknownRegisters(Draft &Made, const Residency &Fill);

} // namespace launchlint
