#pragma once

#include "Report/Rows.h"
#include "Support/Fields.h"

namespace launchlint {

LAUNCHLINT_FIELDS(CountRange, Least, Most)
LAUNCHLINT_FIELDS(BlockDemand, Threads, Registers, SharedBytes, Barriers, Carveout)
LAUNCHLINT_FIELDS(KernelRow, Kernel, BaseName, Where, IsDefined, Target, ArchName, CudaArch,
                  WarpSize, MaxThreadsPerSM, MaxThreads, MinBlocks, MaxClusterBlocks,
                  MinBlocksIgnored, RegisterCap, Registers, SpillStores, SpillLoads, LocalBytes,
                  BuiltFor, StaticShared, Barriers, DeclaredShared)
LAUNCHLINT_FIELDS(LaunchRow, Spelled, Where, Callee, Product, Block, Grid, BlockSize, GridSize,
                  DynamicShared, CacheConfig, SharedConfig, BlocksPerSM, Warps, LimitedBy,
                  IsUpperBound, MaxWarps, Demand, Multiprocessors, Reasons, Unjudged, IsIdle)
LAUNCHLINT_FIELDS(ReportRows, Launches, Kernels)

} // namespace launchlint
