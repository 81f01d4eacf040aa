#pragma once

#include "Arch/Arch.h"
#include "Model/BodyDemand.h"
#include "Model/Facts.h"
#include "Solver/Solver.h"

namespace launchlint {

/// The limit of a grid's y and z, to which code clamps its x too.
constexpr Number UsualGridClamp = 65535;

/// Whether a grid is a constant, a quotient or clamped: any other is not meant to be divided among
/// threads.
bool mayBeRoundedDown(const Term *Blocks);

/// What any check can make of the kernel's body at a launch, on any of the targets. A check that
/// reads `Kernel::Body` at other launches must say so here.
LaunchUse useOf(const Launch &Call, llvm::ArrayRef<Target> Targets, Solver &Solve);

} // namespace launchlint
