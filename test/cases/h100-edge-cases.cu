// RUN: %expect %s
// Odd launches as an H100 answered them with CUDA 13.0 (an H200 for `__block_size__`). Those with
// an error were refused. Those with a warning were refused only where a comment says so.
// arch: sm_90
// args: --gpu=H100 --checks=-warp-multiple,-bounds-*
#include <cuda_runtime.h>

template <int Id> __global__ void plain() {}
template <int Threads> __global__ void __launch_bounds__(Threads) upTo() {}
__global__ void __launch_bounds__(512, 8) ignoredHint() {}

void sizes() {
  plain<0><<<1, 1025>>>();               // expect: block-size error
  plain<0><<<1, dim3(1, 1, 65)>>>();     // expect: block-size error
  plain<0><<<1, dim3(65536, 65536)>>>(); // expect: block-size error
  plain<0><<<0, 32>>>();                 // expect: zero-dimension error
  plain<0><<<-1, 32>>>();                // expect: grid-size error
  plain<0><<<(1u << 31) - 1, 32>>>();
  plain<0><<<1u << 31, 32>>>();       // expect: grid-size error
  plain<0><<<dim3(1, 65536), 32>>>(); // expect: grid-size error
}

void bounds() {
  upTo<100><<<1, 100>>>();
  upTo<100><<<1, 101>>>(); // expect: exceeds-bounds error
  upTo<100><<<1, dim3(5, 5, 4)>>>();
  upTo<0><<<1, 1024>>>();
  upTo<2048><<<1, 1024>>>();
  upTo<2048><<<1, 2048>>>(); // expect: block-size error
  ignoredHint<<<1, 512>>>();
  ignoredHint<<<1, 513>>>(); // expect: exceeds-bounds error
}

constexpr auto OptIn = cudaFuncAttributeMaxDynamicSharedMemorySize;
__global__ void unusedStatic() { __shared__ float tile[8192]; }
__device__ void stage(float *x) {
  __shared__ float tile[8192];
  tile[threadIdx.x] = *x;
  __syncthreads();
  *x = tile[blockIdx.x];
}
template <int Id> __global__ void inCallee(float *x) { stage(x); }

void shared(float *x) {
  plain<0><<<1, 32, 49152>>>();
  plain<0><<<1, 32, 49153>>>();                   // expect: shared-memory error
  cudaFuncSetAttribute(plain<1>, OptIn, 232449); // expect: shared-memory error
  cudaFuncSetAttribute(plain<2>, OptIn, 232448);
  plain<2><<<1, 32, 232448>>>();
  plain<3><<<1, 32, 65536>>>(); // expect: shared-memory error
  cudaFuncSetAttribute(plain<4>, OptIn, 1024);
  plain<4><<<1, 32, 2048>>>(); // expect: shared-memory error
  cudaFuncSetAttribute(plain<5>, cudaFuncAttributePreferredSharedMemoryCarveout, 100);
  plain<5><<<1, 32, 65536>>>(); // expect: shared-memory error
  cudaFuncSetCacheConfig(plain<6>, cudaFuncCachePreferL1);
  plain<6><<<1, 32, 49152>>>();
  unusedStatic<<<1, 32, 49152>>>();
  inCallee<0><<<1, 32, 16384>>>(x);
  inCallee<0><<<1, 32, 16385>>>(x);                  // expect: shared-memory error
  cudaFuncSetAttribute(inCallee<1>, OptIn, 232448); // expect: shared-memory error
}

template <int Blocks, int Id = 0> __global__ void __cluster_dims__(Blocks) clustered() {}
__global__ void __launch_bounds__(128, 1, 2) upToTwo() {}
#define LAUNCH(kernel, blocks, size)                                                               \
  do {                                                                                             \
    cudaLaunchAttribute attribute{cudaLaunchAttributeClusterDimension};                            \
    attribute.val.clusterDim = {size, 1, 1};                                                       \
    cudaLaunchConfig_t config{blocks, 128, 0, nullptr, &attribute, 1};                             \
    cudaLaunchKernelEx(&config, kernel);                                                           \
  } while (false)

void clusters() {
  clustered<2><<<3, 32>>>(); // expect: cluster error
  clustered<2><<<4, 32>>>();
  LAUNCH(clustered<2>, 4, 4);  // expect: cluster error
  clustered<16><<<16, 32>>>(); // expect: cluster error
  cudaFuncSetAttribute(clustered<16, 1>, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);
  clustered<16, 1><<<16, 32>>>();
  LAUNCH(plain<0>, 9, 3);
  LAUNCH(plain<0>, 9, 9); // expect: cluster error
  cudaFuncSetAttribute(plain<7>, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);
  LAUNCH(plain<7>, 32, 32); // expect: cluster error
  LAUNCH(upToTwo, 4, 2);
  LAUNCH(upToTwo, 4, 4); // expect: cluster error
}

__global__ void writesDynamic() {
  extern __shared__ volatile float slots[];
  slots[threadIdx.x] = 1;
}
__global__ void __block_size__((256, 1, 1)) fixed() {}

void others() {
  cudaLaunchCooperativeKernel((void *)plain<0>, 2 * 132, 1024, nullptr, 0, 0);
  // Refused.
  cudaLaunchCooperativeKernel((void *)plain<0>, 2 * 132 + 1, 1024, nullptr, 0, 0);
  // expect: cooperative-grid warning

  // Accepted, and then faulted.
  writesDynamic<<<1, 1024>>>(); // expect: shared-memory-too-small warning

  fixed<<<1, 256>>>();
  fixed<<<1, 1>>>();
  fixed<<<1>>>();
  // Refused.
  fixed<<<1, 128>>>(); // expect: block-mismatch warning
}
