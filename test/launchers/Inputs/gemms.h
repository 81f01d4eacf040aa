// GEMMs and convolutions of CUTLASS's, by the few parameters that decide their launches.
#pragma once
#include <cutlass/conv/conv2d_problem_size.h>
#include <cutlass/conv/device/implicit_gemm_convolution.h>
#include <cutlass/conv/kernel/default_conv2d_fprop.h>
#include <cutlass/gemm/device/gemm.h>
#include <cutlass/gemm/device/gemm_batched.h>
#include <cutlass/gemm/device/gemm_universal.h>

using Half = cutlass::half_t;
using Rows = cutlass::layout::RowMajor;
using Columns = cutlass::layout::ColumnMajor;
using Pixels = cutlass::layout::TensorNHWC;
using Cores = cutlass::arch::OpClassTensorOp;
using Warp = cutlass::gemm::GemmShape<64, 64, 64>;
using Instruction = cutlass::gemm::GemmShape<16, 8, 16>;
using Scale = cutlass::epilogue::thread::LinearCombination<Half, 8, float, float>;
using Order = cutlass::gemm::threadblock::GemmIdentityThreadblockSwizzle<>;
template <int Width> using BlockTile = cutlass::gemm::GemmShape<128, Width, 64>;

template <int Width, int Stages, class Output = Rows>
using Plain =
    cutlass::gemm::device::Gemm<Half, Rows, Half, Columns, Half, Output, float, Cores,
                                cutlass::arch::Sm80, BlockTile<Width>, Warp, Instruction, Scale, Order,
                                Stages>;
template <int Width, int Stages>
using Universal =
    cutlass::gemm::device::GemmUniversal<Half, Rows, Half, Columns, Half, Rows, float, Cores,
                                         cutlass::arch::Sm80, BlockTile<Width>, Warp, Instruction, Scale,
                                         Order, Stages>;
using Batched = cutlass::gemm::device::GemmBatched<float, Rows, float, Rows, float, Rows>;
template <int Width, int Stages>
using Convolution = cutlass::conv::device::ImplicitGemmConvolution<
    typename cutlass::conv::kernel::DefaultConv2dFprop<
        Half, Pixels, Half, Pixels, Half, Pixels, float, Cores, cutlass::arch::Sm80, BlockTile<Width>,
        Warp, Instruction, Scale, Order, Stages, cutlass::arch::OpMultiplyAdd>::Kernel>;
