// Launchers whose code is out of sight are read by their rows in models/launchers.yaml.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_80
// launched by: GpuLaunchKernel\((typed|k, (4|dim3))|doit|make_kernel|time_kernel
#include "ck_tile/host.hpp"
#include "tensorflow/core/util/gpu_kernel_helper.h"

__global__ void k(float *) {}
template <class T> __global__ void __launch_bounds__(128) typed(T *) {}

namespace tensorflow {
void inTensorFlow(float *x, cudaStream_t s) {
  TF_CHECK_OK(GpuLaunchKernel(k, 4, 256, 0, s, x)); // launch: grid=4 block=256 shared=0 kernel=k
  GpuLaunchKernel(typed<float>, 4, 256, 0, s, x); // expect: exceeds-bounds // launch: block=256
  GpuLaunchKernel(k, dim3(4), dim3(32, 2), 65536, s, x); // launch: block=32x2
  // expect: shared-memory error "default limit"
}
} // namespace tensorflow

void inThrust(float *x, cudaStream_t s) {
  thrust::cuda_cub::detail::triple_chevron(2, 2048, 0, s).doit(k, x); // launch: grid=2 block=2048
  // expect: block-size error
}

struct Tiled {};
void inComposableKernel(float *x, ck_tile::stream_config s) {
  auto work = ck_tile::make_kernel<1>(Tiled{}, dim3(8), dim3(64, 32), 0, x); // launch: block=64x32
  // expect: block-size error "2048"
  ck_tile::launch_kernel(s, work);
  // It may opt in for its caller.
  launch_and_time_kernel(s, k, 8, 64, 65536, x); // launch: grid=8 block=64 shared=65536
}

// The project's own function of that name is followed instead.
namespace own {
void GpuLaunchKernel(void (*kernel)(float *), int threads, int blocks, float *x) {
  kernel<<<blocks, 64>>>(x); // launch: block=64 grid=? | block=64 grid=2048
}
void run(float *x) { GpuLaunchKernel(k, 1, 2048, x); }
} // namespace own
