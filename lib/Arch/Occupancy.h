#pragma once

#include "Arch/Arch.h"

namespace launchlint {

/// What one block needs.
struct BlockDemand {
  int64_t Threads = 0;
  /// Per thread. Without them the result is an upper bound.
  std::optional<int64_t> Registers;
  /// Static plus dynamic.
  int64_t SharedBytes = 0;
  int64_t Barriers = 0;
  /// The share of the SM's shared memory that the kernel prefers, in percent; absent for all of it.
  std::optional<int64_t> Carveout;
  auto operator<=>(const BlockDemand &) const = default;
};

enum class Limiter : uint8_t { Warps, Blocks, Registers, SharedMemory, Barriers, LaunchBounds };

/// "warps", "shared memory".
const char *limiterName(Limiter Resource);

struct Occupancy {
  int64_t BlocksPerSM = 0;
  int64_t Warps = 0, MaxWarps = 0;
  Limiter LimitedBy = Limiter::Warps;
  /// The blocks that each resource alone has room for; absent where the block needs none of it.
  int64_t ByWarps = 0, ByBlocks = 0;
  std::optional<int64_t> ByRegisters, BySharedMemory, ByBarriers;
  /// The shared memory that a block takes: rounded, and with what the driver reserves.
  int64_t SharedOfBlock = 0;
  /// The bytes of shared memory that the SM is configured for: the preferred carve-out, or else the
  /// smallest that holds the resident blocks.
  int64_t SharedConfig = 0;

  double fraction() const { return MaxWarps ? double(Warps) / double(MaxWarps) : 0; }
};

/// Resident blocks as the runtime computes them, the shared-memory opt-in assumed.
Occupancy occupancyOf(const Arch &Limits, const BlockDemand &Block);

/// The multiples of the warp size up to `MostThreads` that keep the most warps resident, ascending,
/// were the block's other demands to stay the same. Empty when none fits.
std::vector<int64_t> bestBlockSizes(const Arch &Limits, BlockDemand Block, int64_t MostThreads);

/// The registers that the hardware wants free before it launches such a block. The launch fails
/// when they exceed `RegistersPerBlock`.
int64_t registersOfBlock(const Arch &Limits, int64_t Threads, int64_t Registers);

/// The registers that one warp takes, rounded as the hardware allocates them.
int64_t registersOfWarp(const Arch &Limits, int64_t Registers);

/// The largest block that can be launched with so many registers per thread.
int64_t mostThreadsWith(const Arch &Limits, int64_t Registers);

/// Whether the compiler honours the second argument of `__launch_bounds__`.
bool honoursMinBlocks(const Arch &Limits, int64_t MaxThreads, int64_t MinBlocks);

/// The registers per thread that the compiler may use under `__launch_bounds__`.
/// An argument of 0 means that it was omitted.
int64_t registerCap(const Arch &Limits, int64_t MaxThreads, int64_t MinBlocks);

/// The carve-out that a carve-out attribute and a `cudaFuncCache` preference ask for together.
std::optional<int64_t> preferredCarveout(std::optional<int64_t> Carveout,
                                         std::optional<int64_t> CacheConfig);

/// `cudaFuncCachePreferShared` for 1; null for what is no `cudaFuncCache`.
const char *cacheConfigName(int64_t CacheConfig);

} // namespace launchlint
