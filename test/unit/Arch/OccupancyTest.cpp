#include "Arch/Occupancy.h"
#include "Recorded.h"
#include <gtest/gtest.h>

#if __has_include(<cuda_occupancy.h>)
#include <cuda_occupancy.h>
#endif

namespace launchlint {
namespace {

const Arch &arch(llvm::StringRef Name) {
  return *llvm::cantFail(database().parseTargets(Name)).front().Limits;
}

TEST(Occupancy, EqualsTheRuntimesOnAnH100) {
  std::vector<RecordedRow> Rows = recorded("h100-occupancy.tsv");
  ASSERT_EQ(Rows.size(), 1584U);
  for (const RecordedRow &Row : Rows) {
    BlockDemand Block{Row.number("block"), Row.number("registers"),
                      Row.number("static_shared") + Row.number("dynamic_shared"), 0, std::nullopt};
    EXPECT_EQ(occupancyOf(arch("sm_90"), Block).BlocksPerSM, Row.number("blocks_per_sm"))
        << testing::PrintToString(Row);
  }
}

#if __has_include(<cuda_occupancy.h>)
int toolkitsBlocks(const Arch &Limits, const BlockDemand &Block) {
  cudaOccDeviceProp Device;
  Device.computeMajor = Limits.Major;
  Device.computeMinor = Limits.Minor;
  Device.maxThreadsPerBlock = int(Limits.MaxThreadsPerBlock);
  Device.maxThreadsPerMultiprocessor = int(Limits.MaxThreadsPerSM);
  Device.regsPerBlock = int(Limits.RegistersPerBlock);
  Device.regsPerMultiprocessor = int(Limits.RegistersPerSM);
  Device.warpSize = int(Limits.WarpSize);
  Device.sharedMemPerBlock = Limits.SharedPerBlock;
  Device.sharedMemPerMultiprocessor = Limits.SharedPerSM;
  Device.sharedMemPerBlockOptin = Limits.SharedPerBlockOptIn;
  Device.reservedSharedMemPerBlock = Limits.SharedReservedPerBlock;
  Device.numSms = 1;
  cudaOccFuncAttributes Kernel;
  Kernel.maxThreadsPerBlock = Device.maxThreadsPerBlock;
  Kernel.numRegs = int(Block.Registers.value_or(0));
  Kernel.numBlockBarriers = int(Block.Barriers);
  Kernel.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
  Kernel.maxDynamicSharedSizeBytes = Limits.SharedPerBlockOptIn;
  cudaOccDeviceState State;
  State.carveoutConfig = int(Block.Carveout.value_or(-1));
  cudaOccResult Result;
  if (cudaOccMaxActiveBlocksPerMultiprocessor(&Result, &Device, &Kernel, &State, int(Block.Threads),
                                              Block.SharedBytes) != CUDA_OCC_SUCCESS)
    return -1;
  return Result.activeBlocksPerMultiprocessor;
}

/// Registers stop at 255, since the header allows a 256th that no compiler uses.
std::vector<BlockDemand> gridOfDemands() {
  std::vector<BlockDemand> Demands;
  for (int64_t Threads :
       {1, 32, 33, 64, 96, 128, 160, 192, 256, 300, 384, 512, 640, 768, 1024, 1025}) {
    for (int64_t Registers : {0, 8, 24, 32, 33, 40, 56, 64, 65, 80, 96, 128, 129, 168, 200, 255})
      for (int64_t Shared :
           {0, 1, 2048, 7000, 16384, 32769, 49152, 49153, 65536, 101376, 101377, 166912, 232448})
        Demands.push_back({Threads, Registers, Shared, 1, std::nullopt});
    for (int64_t Carveout : {0, 5, 25, 50, 75, 100})
      for (int64_t Shared : {0, 3000, 20000, 60000})
        Demands.push_back({Threads, 16, Shared, 0, Carveout});
    for (int64_t Barriers : {2, 3, 16})
      Demands.push_back({Threads, 16, 0, Barriers, std::nullopt});
  }
  return Demands;
}

TEST(Occupancy, EqualsTheToolkitsHeader) {
  std::vector<BlockDemand> Demands = gridOfDemands();
  int Compared = 0;
  // Not all of arch-db: the header guesses at GPUs that are newer than itself.
  for (const RecordedRow &Row : recorded("nvidia-limits.tsv")) {
    Arch Limits = arch(Row.at("arch"));
    // An older header does not know the newest majors.
    if (toolkitsBlocks(Limits, Demands.front()) < 0)
      continue;
    // The header predates sm_107, and takes it for sm_100.
    if (Limits.Name == "sm_107") {
      Limits.MaxBlocksPerSM = arch("sm_100").MaxBlocksPerSM;
      Limits.BarriersPerSM = arch("sm_100").BarriersPerSM;
    }
    ++Compared;
    for (const BlockDemand &Block : Demands)
      ASSERT_EQ(occupancyOf(Limits, Block).BlocksPerSM, toolkitsBlocks(Limits, Block))
          << Limits.Name << ": " << Block.Threads << " threads, " << *Block.Registers
          << " registers, " << Block.SharedBytes << " bytes, " << Block.Barriers
          << " barriers, carve-out " << Block.Carveout.value_or(-1);
  }
  EXPECT_GE(Compared, 15);
}
#else
TEST(Occupancy, EqualsTheToolkitsHeader) { GTEST_SKIP() << "no CUDA toolkit was found"; }
#endif

TEST(Occupancy, NamesTheLimiter) {
  Occupancy Result = occupancyOf(arch("sm_80"), {.Threads = 256, .Registers = 64});
  EXPECT_EQ(Result.BlocksPerSM, 4);
  EXPECT_EQ(Result.fraction(), 0.5);
  EXPECT_EQ(Result.LimitedBy, Limiter::Registers);
  EXPECT_EQ(occupancyOf(arch("sm_80"), {.Threads = 256, .Registers = 32}).LimitedBy,
            Limiter::Warps);
  EXPECT_EQ(occupancyOf(arch("sm_80"), {.Threads = 32}).LimitedBy, Limiter::Blocks);
  EXPECT_EQ(occupancyOf(arch("sm_90"), {.Threads = 64, .Barriers = 4}).LimitedBy,
            Limiter::Barriers);
  EXPECT_EQ(occupancyOf(arch("sm_80"), {.Threads = 64, .SharedBytes = 40000}).LimitedBy,
            Limiter::SharedMemory);
}

TEST(Occupancy, TakesAnyDemand) {
  EXPECT_EQ(occupancyOf(arch("sm_90"), {INT64_MAX, INT64_MAX, INT64_MAX, INT64_MAX, INT64_MAX})
                .BlocksPerSM,
            0);
  EXPECT_EQ(occupancyOf(arch("sm_90"), {.Threads = 0}).BlocksPerSM, 0);
  EXPECT_EQ(occupancyOf(arch("sm_107"), {.Threads = 64, .SharedBytes = 334848}).BlocksPerSM, 1);
  EXPECT_EQ(occupancyOf(arch("sm_107"), {.Threads = 64, .SharedBytes = 334849}).BlocksPerSM, 0);
}

// The waves per execution unit that Clang 22 reports for such kernels.
TEST(Occupancy, EqualsClangsOnAmd) {
  struct Probe {
    const char *Name;
    int64_t Threads, Registers, Waves;
  };
  const Probe Probes[] = {
      {"gfx906", 256, 200, 1},  {"gfx906", 256, 64, 4}, {"gfx906", 256, 32, 8},
      {"gfx906", 64, 4, 10},    {"gfx906", 128, 4, 8},  {"gfx942", 256, 200, 2},
      {"gfx942", 256, 128, 4},  {"gfx942", 256, 64, 8}, {"gfx1100", 128, 200, 7},
      {"gfx1100", 256, 192, 8}, {"gfx1100", 64, 4, 16}};
  for (auto [Name, Threads, Registers, Waves] : Probes)
    EXPECT_EQ(occupancyOf(arch(Name), {.Threads = Threads, .Registers = Registers}).Warps,
              4 * Waves)
        << Name << ' ' << Threads << ' ' << Registers;
}

TEST(Occupancy, FindsTheBestBlockSizes) {
  using Sizes = std::vector<int64_t>;
  EXPECT_EQ(bestBlockSizes(arch("sm_86"), {}, 1024), (Sizes{96, 128, 192, 256, 384, 512, 768}));
  EXPECT_EQ(bestBlockSizes(arch("sm_86"), {}, 64), Sizes{64});
  EXPECT_EQ(bestBlockSizes(arch("sm_86"), {.SharedBytes = 200000}, 1024), Sizes{});
}

TEST(Registers, LimitABlockAsOnAnH100) {
  EXPECT_EQ(mostThreadsWith(arch("sm_90"), 128), 512);
  EXPECT_EQ(mostThreadsWith(arch("sm_90"), 80), 768);
  EXPECT_EQ(registersOfBlock(arch("sm_90"), 800, 80), 71680);
}

TEST(Registers, AreCappedAsByPtxas) {
  std::vector<RecordedRow> Rows = recorded("ptxas-register-caps.tsv");
  ASSERT_EQ(Rows.size(), 700U);
  for (const RecordedRow &Row : Rows) {
    SCOPED_TRACE(testing::PrintToString(Row));
    const Arch &Limits = arch(Row.at("arch"));
    int64_t Threads = Row.number("max_threads"), Blocks = Row.number("min_blocks");
    // The probe wants all the registers that it can get, but ptxas may choose to give it fewer.
    if (Row.at("relation") == "equal")
      EXPECT_EQ(registerCap(Limits, Threads, Blocks), Row.number("registers_used"));
    else
      EXPECT_GT(registerCap(Limits, Threads, Blocks), Row.number("registers_used"));
    EXPECT_EQ(Blocks && !honoursMinBlocks(Limits, Threads, Blocks),
              Row.at("bounds_warning") == "yes");
  }
  EXPECT_EQ(registerCap(arch("sm_90"), 0, 0), 255);
}

TEST(Registers, AreCappedAsByClangOnAmd) {
  EXPECT_EQ(registerCap(arch("gfx906"), 256, 4), 64);
  EXPECT_EQ(registerCap(arch("gfx906"), 256, 17), 256);
  EXPECT_EQ(registerCap(arch("gfx906"), 1024, 1), 64);
  EXPECT_EQ(registerCap(arch("gfx942"), 1024, 8), 64);
  EXPECT_EQ(registerCap(arch("gfx942"), 0, 0), 128);
  EXPECT_EQ(registerCap(arch("gfx1100"), 256, 8), 192);
}

} // namespace
} // namespace launchlint
