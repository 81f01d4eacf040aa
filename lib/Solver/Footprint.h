#pragma once

#include "Arch/Occupancy.h"
#include "Model/ResourceUsage.h"
#include "Solver/LaunchCases.h"

namespace launchlint {

/// What a kernel takes of an SM on one target, as far as the source and the build tell.
struct Footprint {
  /// The arguments of `__launch_bounds__`: 0 where omitted, absent where unknown.
  std::optional<int64_t> MaxThreads, MinBlocks, MaxClusterBlocks;
  /// The registers per thread that the compiler may use.
  std::optional<int64_t> RegisterCap;
  /// Null when the build does not give the kernel on this target.
  const ResourceUsage *Usage = nullptr;
  /// A lower bound unless `StaticSharedIsExact`.
  int64_t StaticShared = 0;
  bool StaticSharedIsExact = false;
  std::optional<int64_t> Barriers;
};

/// `Callee` and `Built` may be null. `MaxRegisters` is nvcc's `-maxrregcount`.
Footprint footprintOf(const Kernel *Callee, const Target &On, const BuiltKernels *Built,
                      std::optional<int64_t> MaxRegisters);

/// How one configuration of a launch fills an SM.
struct Residency {
  /// The configuration as it runs: `__block_size__` stands in for a block of one thread.
  LaunchCase Case;
  /// What is unknown counts as the least that it can be.
  BlockDemand Demand;
  /// Absent unless the block size is exact.
  std::optional<Occupancy> Resident;
  /// The `cudaFuncCache` that the kernel prefers; absent when it is set to something unknown.
  std::optional<int64_t> CacheConfig;
  /// The block's shared memory and the preferred carve-out are known.
  bool SharedIsExact = false;

  /// Otherwise `Resident` is an upper bound.
  bool isExact() const { return SharedIsExact && Demand.Registers; }
};

/// One entry for each of `casesOf`.
std::vector<Residency> residenciesOf(const UnitFacts &Facts, Solver &Solve, const Launch &Call,
                                     const Target &On, const Footprint &Needs);

} // namespace launchlint
