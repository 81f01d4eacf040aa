// CUTLASS's launch functions, its `device_kernel`, and CuTe's integers as sizes.
// REQUIRES: libraries
// RUN: %expect %s -I%libraries
// RUN: %launch_values %s -I%libraries
// arch: sm_90a
// launched by: (kernel_launch<|on_cluster\(|::launch\()
#include <cute/tensor.hpp>
#include <cutlass/cluster_launch.hpp>
#include <cutlass/kernel_launch.h>

__global__ void k(float *) {}

struct Blur {
  struct Params {};
  using ArchTag = cutlass::arch::Sm90;
  static constexpr int MaxThreadsPerBlock = 256, MinBlocksPerMultiprocessor = 1;
  __device__ void operator()(const Params &, char *) {}
};
struct Sharpen : Blur {};

void overBounds() {
  cutlass::kernel_launch<Blur>(1, 512, 0, nullptr, Blur::Params(), false); // launch: block=512
  // expect: exceeds-bounds error "the 256 that 'device_kernel<Blur>' allows"
}
void withoutOptIn(bool early) {
  cutlass::kernel_launch<Blur>(1, 256, 65536, nullptr, Blur::Params(), early);
  // expect: shared-memory error "default limit of 49152" // launch: shared=65536
}
void withOptIn() {
  cudaFuncSetAttribute(cutlass::device_kernel<Sharpen>, cudaFuncAttributeMaxDynamicSharedMemorySize,
                       65536);
  cutlass::kernel_launch<Sharpen>(1, 256, 65536, nullptr, Blur::Params(), false);
  // launch: shared=65536
}
void byChevrons() {
  cutlass::device_kernel<Blur><<<1, 384>>>({}); // expect: exceeds-bounds // launch: block=384
}

void inClusters(float *x) {
  const void *kernel = reinterpret_cast<const void *>(k);
  cutlass::launch_kernel_on_cluster({dim3(64), dim3(128), dim3(16)}, kernel, x); // launch: grid=64
  cutlass::ClusterLaunchParams odd;
  odd.grid_dims = 65;
  odd.block_dims = 128;
  odd.cluster_dims = 4;
  cutlass::launch_kernel_on_cluster(odd, kernel, x); // launch: grid=65 block=128 kernel=k
  // expect: cluster error "clusters of 4 blocks do not divide"
  void *arguments[] = {&x};
  cutlass::ClusterLauncher::launch(64, 32, 128, 0, nullptr, kernel, arguments); // launch: grid=64
  // expect: cluster error "32 blocks exceeds the limit of 16"
}

template <class Threads> void sizedByLayout(Threads threads, float *x) {
  k<<<1, dim3(size(threads))>>>(x); // expect: block-size error "2048" // launch: block=2048
}
void layout(float *x) { sizedByLayout(make_layout(cute::Shape<cute::_64, cute::_32>()), x); }
