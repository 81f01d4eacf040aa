#include "Arch/Occupancy.h"
#include <algorithm>

namespace launchlint {
namespace {

/// Far above any limit, and low enough that products of two demands cannot overflow.
constexpr int64_t Absurd = int64_t(1) << 24;

int64_t ceilDiv(int64_t Value, int64_t Unit) { return (Value + Unit - 1) / Unit; }
int64_t roundUp(int64_t Value, int64_t Unit) { return ceilDiv(Value, Unit) * Unit; }

int64_t warpsOf(const Arch &Limits, int64_t Threads) {
  return ceilDiv(std::clamp<int64_t>(Threads, 1, Absurd), Limits.WarpSize);
}

int64_t blocksByRegisters(const Arch &Limits, int64_t Threads, int64_t Registers) {
  if (Registers > Limits.MaxRegistersPerThread ||
      registersOfBlock(Limits, Threads, Registers) > Limits.RegistersPerBlock)
    return 0;
  // A warp takes all its registers from one sub-partition.
  int64_t WarpsPerPartition =
      Limits.RegistersPerSM / Limits.SubPartitions / registersOfWarp(Limits, Registers);
  return WarpsPerPartition * Limits.SubPartitions / warpsOf(Limits, Threads);
}

/// A preference is rounded up to a size that the SM has, and gives way when no block would fit.
int64_t sharedConfig(const Arch &Limits, std::optional<int64_t> Carveout, int64_t BytesOfBlock) {
  if (Limits.Carveouts.empty())
    return Limits.SharedPerSM;
  int64_t Preferred =
      Limits.SharedPerSM * std::clamp<int64_t>(Carveout.value_or(100), 0, 100) / 100;
  auto Size = std::ranges::lower_bound(Limits.Carveouts, std::max(Preferred, BytesOfBlock));
  return Size == Limits.Carveouts.end() ? Limits.SharedPerSM : *Size;
}

int64_t barriersOf(const Arch &Limits, const BlockDemand &Block) {
  // AMD gives one to every workgroup of several wavefronts, whether it synchronises or not.
  if (Limits.Maker == Vendor::Amd)
    return Block.Threads > Limits.WarpSize ? 1 : 0;
  return Block.Barriers;
}

struct CacheConfig {
  const char *Name;
  std::optional<int64_t> Carveout;
};
constexpr std::array<CacheConfig, 4> CacheConfigs{{{"cudaFuncCachePreferNone", std::nullopt},
                                                   {"cudaFuncCachePreferShared", 100},
                                                   {"cudaFuncCachePreferL1", 0},
                                                   {"cudaFuncCachePreferEqual", 50}}};

} // namespace

const char *limiterName(Limiter Resource) {
  constexpr std::array Names{"warps",         "blocks",   "registers",
                             "shared memory", "barriers", "launch bounds"};
  return Names[size_t(Resource)];
}

Occupancy occupancyOf(const Arch &Limits, const BlockDemand &Block) {
  Occupancy Result;
  int64_t Warps = warpsOf(Limits, Block.Threads);
  Result.MaxWarps = Limits.MaxThreadsPerSM / Limits.WarpSize;
  bool Launchable = Block.Threads > 0 && Block.Threads <= Limits.MaxThreadsPerBlock;
  Result.ByWarps = Launchable ? Result.MaxWarps / Warps : 0;
  Result.ByBlocks = Limits.MaxBlocksPerSM;
  if (Block.Registers > 0)
    Result.ByRegisters = blocksByRegisters(Limits, Block.Threads, *Block.Registers);

  int64_t Bytes = roundUp(std::clamp<int64_t>(Block.SharedBytes, 0, Limits.SharedPerBlockMax) +
                              Limits.SharedReservedPerBlock,
                          Limits.SharedUnit);
  Result.SharedOfBlock = Bytes;
  Result.SharedConfig = sharedConfig(Limits, Block.Carveout, Bytes);
  if (Block.SharedBytes > Limits.SharedPerBlockMax)
    Result.BySharedMemory = 0;
  else if (Bytes > 0)
    Result.BySharedMemory = Result.SharedConfig / Bytes;

  if (int64_t Barriers = barriersOf(Limits, Block); Barriers > 0 && Limits.BarriersPerSM > 0)
    Result.ByBarriers = Limits.BarriersPerSM / Barriers;

  // In a tie the earlier resource is named, since freeing a later one would gain nothing.
  std::array<std::optional<int64_t>, 5> Rooms{Result.ByWarps, Result.ByBlocks, Result.ByRegisters,
                                              Result.BySharedMemory, Result.ByBarriers};
  auto Tightest = std::ranges::min_element(
      Rooms, {}, [](std::optional<int64_t> Room) { return Room.value_or(INT64_MAX); });
  Result.BlocksPerSM = Tightest->value_or(0);
  Result.LimitedBy = Limiter(Tightest - Rooms.begin());
  Result.Warps = Result.BlocksPerSM * Warps;
  if (!Block.Carveout && Result.BlocksPerSM)
    Result.SharedConfig = sharedConfig(Limits, 0, Result.BlocksPerSM * Bytes);
  return Result;
}

std::vector<int64_t> bestBlockSizes(const Arch &Limits, BlockDemand Block, int64_t MostThreads) {
  std::vector<int64_t> Best;
  int64_t MostWarps = 1;
  MostThreads = std::min(MostThreads, Limits.MaxThreadsPerBlock);
  for (Block.Threads = Limits.WarpSize; Block.Threads <= MostThreads;
       Block.Threads += Limits.WarpSize) {
    int64_t Warps = occupancyOf(Limits, Block).Warps;
    if (Warps > MostWarps) {
      Best.clear();
      MostWarps = Warps;
    }
    if (Warps == MostWarps)
      Best.push_back(Block.Threads);
  }
  return Best;
}

int64_t registersOfBlock(const Arch &Limits, int64_t Threads, int64_t Registers) {
  return registersOfWarp(Limits, Registers) *
         roundUp(warpsOf(Limits, Threads), Limits.CapSubPartitions);
}

int64_t registersOfWarp(const Arch &Limits, int64_t Registers) {
  return roundUp(std::clamp<int64_t>(Registers, 1, Absurd) * Limits.WarpSize, Limits.RegisterUnit);
}

int64_t mostThreadsWith(const Arch &Limits, int64_t Registers) {
  int64_t Warps = Limits.RegistersPerBlock / registersOfWarp(Limits, Registers);
  return std::min((Warps - (Warps % Limits.CapSubPartitions)) * Limits.WarpSize,
                  Limits.MaxThreadsPerBlock);
}

bool honoursMinBlocks(const Arch &Limits, int64_t MaxThreads, int64_t MinBlocks) {
  if (Limits.Maker == Vendor::Amd)
    return MinBlocks > 0 && MinBlocks <= Limits.MaxWavesPerUnit;
  return MaxThreads > 0 && MinBlocks > 0 && MinBlocks <= Limits.MaxBlocksPerSM &&
         warpsOf(Limits, MaxThreads) * MinBlocks <= Limits.MaxThreadsPerSM / Limits.WarpSize;
}

int64_t registerCap(const Arch &Limits, int64_t MaxThreads, int64_t MinBlocks) {
  bool IsAmd = Limits.Maker == Vendor::Amd;
  // Without a usable bound, HIP compiles for the largest block and ptxas for none in particular.
  if (IsAmd && (MaxThreads <= 0 || MaxThreads > Limits.MaxThreadsPerBlock))
    MaxThreads = Limits.MaxThreadsPerBlock;
  if (MaxThreads <= 0 || MaxThreads > Limits.MaxThreadsPerSM)
    return Limits.MaxRegistersPerThread;
  if (!honoursMinBlocks(Limits, MaxThreads, MinBlocks))
    MinBlocks = 1;

  int64_t Partitions = Limits.CapSubPartitions;
  int64_t Warps = warpsOf(Limits, MaxThreads);
  int64_t Resident = IsAmd ? MinBlocks * Partitions : MinBlocks * Warps;
  int64_t PerWarp = std::min(Limits.RegistersPerSM / roundUp(Resident, Partitions),
                             Limits.RegistersPerBlock / roundUp(Warps, Partitions));
  return std::min((PerWarp - (PerWarp % Limits.RegisterUnit)) / Limits.WarpSize,
                  Limits.MaxRegistersPerThread);
}

std::optional<int64_t> preferredCarveout(std::optional<int64_t> Carveout,
                                         std::optional<int64_t> CacheConfig) {
  if (Carveout && *Carveout >= 0 && *Carveout <= 100)
    return Carveout;
  if (CacheConfig && cacheConfigName(*CacheConfig))
    return CacheConfigs[*CacheConfig].Carveout;
  return std::nullopt;
}

const char *cacheConfigName(int64_t CacheConfig) {
  return uint64_t(CacheConfig) < CacheConfigs.size() ? CacheConfigs[CacheConfig].Name : nullptr;
}

} // namespace launchlint
