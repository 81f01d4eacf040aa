// An operator of CUTLASS's says which header it lacks.
// RUN: rm -rf %t && mkdir -p %t/.git && cp %s %t/a.cu && %expect %t/a.cu
// arch: sm_90
#include <cutlass/cutlass.h>
#include <cutlass/conv/device/implicit_gemm_convolution.h>
#include <cutlass/gemm/device/gemm.h>
#include <cutlass/gemm/device/gemm_universal_adapter.h>
#include <cutlass/kernel_launch.h>

using Product = cutlass::gemm::device::Gemm<float, cutlass::layout::RowMajor, float>;
void called(const Product::Arguments &given) {
  Product product;
  product(given); // expect: not-analysed remark "'cutlass/gemm/device/gemm.h' was not found" "-I"
}
template <class Kernel> void run() {
  cutlass::gemm::device::GemmUniversalAdapter<Kernel> adapter;
  adapter.initialize();
  adapter.run(); // expect: not-analysed remark "gemm_universal_adapter.h"
}
struct Own;
using Kept = cutlass::conv::device::ImplicitGemmConvolution<Own>;
// expect: not-analysed remark "implicit_gemm_convolution.h"
void function() {
  cutlass::kernel_launch<Own>(1, 32, 0, nullptr, 0, false); // expect: not-analysed "kernel_launch.h"
}
