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

/// The lanes that a full mask of CUDA's names.
constexpr int64_t NarrowestWarp = 32;

/// Whether a block is allowed, but only for a kernel of at most 64 registers per thread.
bool isLargeBlock(const Arch &Limits, Number Threads);

/// Whether the block follows the size of the data, which the kernel is told too, and is not plainly
/// whole warps. A size that only the block uses is the caller's choice of a block.
bool isSizedByProblem(const Launch &Call);

/// What any check can make of the kernel's body at a launch, on any of the targets. A check that
/// reads `Kernel::Body` at other launches must say so here.
LaunchUse useOf(const Launch &Call, llvm::ArrayRef<Target> Targets, Solver &Solve);

} // namespace launchlint
