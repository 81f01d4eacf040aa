#pragma once

// Which launch bounds a kernel can have on each target, and which of them to suggest.

#include "Arch/Database.h"
#include "Report/Rows.h"

namespace launchlint {

/// Second arguments of `__launch_bounds__` that all give one cap on registers.
struct BoundsOption {
  CountRange MinBlocks;
  int64_t Cap = 0;
  /// When the kernel uses all of the cap.
  double Occupancy = 0;
};

/// The choice for one first argument on one target. It holds for the most demanding of the
/// instantiations and launches that share the argument.
struct TargetPlan {
  /// The row with the most need of registers.
  const KernelRow *Today = nullptr;
  int64_t Threads = 0;
  /// Not all shared memory is known, so fewer blocks may be resident.
  bool IsUpperBound = false;
  /// Ascending. Empty if not even one block fits.
  std::vector<BoundsOption> Options;
  /// What keeps further blocks out.
  Limiter LimitedBy = Limiter::Warps;
  /// The suggested second argument; 0 to omit it.
  int64_t MinBlocks = 0;
};

struct BoundsPlan {
  /// Empty where the block size is neither known nor bounded.
  std::vector<TargetPlan> Targets;
  /// The first argument differs between instantiations, and stays as it is.
  bool KeepsThreads = false;
  /// The largest block that a launch is known to have.
  int64_t LargestLaunch = 0;
};

/// `Kernels` are the rows of one definition, and `Launches` those that may launch it. `Block` is
/// the user's first argument.
BoundsPlan planBounds(llvm::ArrayRef<const KernelRow *> Kernels,
                      llvm::ArrayRef<const LaunchRow *> Launches, const ArchDatabase &Database,
                      std::optional<int64_t> Block);

/// The bytes per thread that more registers may take out of local memory.
int64_t spilledBytes(const KernelRow &Row);

/// A kernel that spills would have used more than it got. Room for all that it spilled is enough.
int64_t registersWanted(const KernelRow &Row);

/// The preprocessor's test for the row's target.
std::string conditionOf(const KernelRow &Row);

} // namespace launchlint
