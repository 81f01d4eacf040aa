#pragma once

#include "Arch/Occupancy.h"
#include "Model/Coverage.h"
#include "Model/ResourceUsage.h"
#include "llvm/ADT/ArrayRef.h"

namespace launchlint {

class ArchDatabase;
struct UnitFacts;

/// An exact count, or a range that the source sets.
struct CountRange {
  int64_t Least = 0, Most = 0;
  bool isExact() const { return Least == Most; }
  auto operator<=>(const CountRange &) const = default;
};
/// Absent when unknown.
using Count = std::optional<CountRange>;

/// What one target's compiler makes of a kernel.
struct KernelRow {
  std::string Kernel;
  /// The same for all instantiations of a template.
  std::string BaseName;
  Location Where;
  bool IsDefined = false;
  std::string Target;
  /// The target without its suffix.
  std::string ArchName;
  /// The `__CUDA_ARCH__` that the kernel is compiled under; 0 on AMD.
  int64_t CudaArch = 0;
  /// A build for wider wavefronts has other values than the architecture.
  int64_t WarpSize = 0, MaxThreadsPerSM = 0;
  /// The arguments of `__launch_bounds__`: 0 where omitted, absent where unknown.
  std::optional<int64_t> MaxThreads, MinBlocks, MaxClusterBlocks;
  /// The compiler drops `MinBlocks`, because the target cannot hold that many.
  bool MinBlocksIgnored = false;
  std::optional<int64_t> RegisterCap;
  /// From the build. `BuiltFor` is its name for the target where that is another, such as sm_90a.
  std::optional<int64_t> Registers, SpillStores, SpillLoads, LocalBytes;
  std::string BuiltFor;
  std::optional<int64_t> StaticShared, Barriers;
  /// The static shared memory that the source is seen to use; a build may have less.
  int64_t DeclaredShared = 0;

  /// The limits of the target, whose architecture must be in the database.
  Arch limitsIn(const ArchDatabase &Database) const;
  auto operator<=>(const KernelRow &) const = default;
};

/// One configuration of one launch on one target.
struct LaunchRow {
  /// The launch's own text, and the line outside any macro body that it comes from.
  Location Spelled, Where;
  KernelRow Callee;
  std::string Product;
  std::array<Count, 3> Block, Grid;
  Count BlockSize, GridSize, DynamicShared;
  /// The `cudaFuncCache` that the kernel prefers.
  std::optional<int64_t> CacheConfig;
  /// The bytes of shared memory that the SM is configured for.
  std::optional<int64_t> SharedConfig;
  /// These three are known together, when `BlockSize` is exact.
  std::optional<int64_t> BlocksPerSM, Warps;
  Limiter LimitedBy = Limiter::Warps;
  /// Registers or shared memory are not known, and can only lower the occupancy.
  bool IsUpperBound = false;
  int64_t MaxWarps = 0;
  /// What the occupancy was computed from. It has no threads unless `BlockSize` is exact.
  BlockDemand Demand;
  std::optional<int64_t> Multiprocessors;
  /// Why the block, the grid and the dynamic shared memory are not exact, where they are not.
  std::array<std::string, 3> Reasons;
  /// Why the launch was not judged; empty if it was.
  std::string Unjudged;
  /// Its block is unknown, in code that its file neither calls nor instantiates.
  bool IsIdle = false;

  std::optional<double> occupancy() const;
  /// The grid over the blocks that the whole GPU holds at once.
  std::optional<double> waves() const;
  /// Absent too when it does not fit 63 bits.
  Count threadCount() const;
  auto operator<=>(const LaunchRow &) const = default;
};

struct ReportRows {
  std::vector<LaunchRow> Launches;
  std::vector<KernelRow> Kernels;

  /// Adds the rows of another translation unit.
  void append(ReportRows Other);
  /// Orders the rows by place and target, and keeps one of those that differ only in their reasons.
  void sortAndMerge();
};

/// `Built` may be null; `MaxRegisters` is nvcc's `-maxrregcount`.
ReportRows reportRows(UnitFacts &Facts, llvm::ArrayRef<SiteCoverage> Sites,
                      llvm::ArrayRef<Target> Targets, const BuiltKernels *Built,
                      std::optional<int64_t> MaxRegisters);

} // namespace launchlint
