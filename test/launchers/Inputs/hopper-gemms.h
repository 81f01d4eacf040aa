// GEMMs for Hopper, with each of three schedules.
#pragma once
#include "gemms.h"
#include <cutlass/epilogue/collective/collective_builder.hpp>
#include <cutlass/gemm/collective/collective_builder.hpp>
#include <cutlass/gemm/device/gemm_universal_adapter.h>
#include <cutlass/gemm/kernel/gemm_universal.hpp>

namespace gemm = cutlass::gemm;
namespace epilogue = cutlass::epilogue;

template <int Height, int Pairs, class Stages, class Schedule, class Ending> struct HopperOf {
  using Shape = cute::Shape<cute::Int<Height>, cute::_128, cute::_64>;
  using Cluster = cute::Shape<cute::Int<Pairs>, cute::_1, cute::_1>;
  using Last = typename epilogue::collective::CollectiveBuilder<
      cutlass::arch::Sm90, Cores, Shape, Cluster, epilogue::collective::EpilogueTileAuto, float,
      float, Half, Rows, 8, Half, Rows, 8, Ending>::CollectiveOp;
  using Loop = typename gemm::collective::CollectiveBuilder<cutlass::arch::Sm90, Cores, Half, Rows,
                                                            8, Half, Columns, 8, float, Shape,
                                                            Cluster, Stages, Schedule>::CollectiveOp;
  using Type = gemm::device::GemmUniversalAdapter<
      gemm::kernel::GemmUniversal<cute::Shape<int, int, int, int>, Loop, Last>>;
};
template <int Stages>
using Specialised = typename HopperOf<128, 1, gemm::collective::StageCount<Stages>,
                                      gemm::KernelTmaWarpSpecialized,
                                      epilogue::NoSmemWarpSpecialized>::Type;
template <int Stages>
using Cooperative = typename HopperOf<256, 2, gemm::collective::StageCount<Stages>,
                                      gemm::KernelTmaWarpSpecializedCooperative,
                                      epilogue::TmaWarpSpecializedCooperative>::Type;
template <int Stages>
using Pingpong = typename HopperOf<64, 2, gemm::collective::StageCount<Stages>,
                                   gemm::KernelTmaWarpSpecializedPingpong,
                                   epilogue::TmaWarpSpecialized>::Type;
