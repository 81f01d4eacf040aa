// HIP needs no ROCm.
// RUN: not %launchlint --arch=gfx942 %s | FileCheck %s --implicit-check-not='[launch-'
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>
#include <hipcub/hipcub.hpp>

#if !defined(__HIPCC__) || defined(__CUDACC__)
#error "not parsed as HIP"
#endif

template <class T, int N> __global__ void __launch_bounds__(N) scale(T *) {}

// clang-format off
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}128{{.*}} [launch-exceeds-bounds]
void named(float *p) { hipLaunchKernelGGL(HIP_KERNEL_NAME(scale<float, 64>), 1, 128, 0, 0, p); }
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}192{{.*}} [launch-exceeds-bounds]
void wrapped(half *p) { hipLaunchKernelGGL((scale<half, 64>), dim3(1), dim3(192), 0, 0, p); }
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}256{{.*}} [launch-exceeds-bounds]
void bare(float *p) { hipLaunchKernelGGL(scale<float, 64>, 1, 256, 0, 0, p); }
void fits(float *p) { hipLaunchKernelGGL(scale<float, 256>, 1, 256, 0, 0, p); }

// Each pass calls its own overload.
__host__ constexpr int threads() { return 320; }
__device__ constexpr int threads() { return 64; }
__global__ void plain() {}
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}1280{{.*}} [launch-block-size]
void overloaded() { plain<<<1, 4 * threads()>>>(); }
