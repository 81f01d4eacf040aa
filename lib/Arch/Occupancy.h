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
};

enum class Limiter : uint8_t { Warps, Blocks, Registers, SharedMemory };

struct Occupancy {
  int64_t BlocksPerSM = 0;
  int64_t Warps = 0, MaxWarps = 0;
  Limiter LimitedBy = Limiter::Warps;
  /// The blocks that each resource alone has room for; absent where the block needs none of it.
  int64_t ByWarps = 0, ByBlocks = 0;
  std::optional<int64_t> ByRegisters, BySharedMemory;

  double fraction() const { return MaxWarps ? double(Warps) / double(MaxWarps) : 0; }
};

/// Resident blocks as the runtime computes them, the shared-memory opt-in assumed.
Occupancy occupancyOf(const Arch &Limits, const BlockDemand &Block);

/// The registers per thread that the compiler may use under `__launch_bounds__`.
/// A `MinBlocks` of 0 means that the argument was omitted.
int64_t registerCap(const Arch &Limits, int64_t MaxThreads, int64_t MinBlocks);

} // namespace launchlint
