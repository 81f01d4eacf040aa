// Device queries take their answers from each target's entry in the database.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_75,sm_80,sm_90
#include <algorithm>
#include <cuda.h>
template <int> __global__ void k() {}
__global__ void __launch_bounds__(128) narrow() {}
constexpr auto OptIn = cudaFuncAttributeMaxDynamicSharedMemorySize;
static cudaDeviceProp properties() { cudaDeviceProp p; cudaGetDeviceProperties(&p, 0); return p; }
static int attribute(cudaDeviceAttr a) { int v = 0; cudaDeviceGetAttribute(&v, a, 0); return v; }

void atTheLimits() {
  auto p = properties();
  k<0><<<dim3(1, p.maxGridSize[1]), p.maxThreadsPerBlock, p.sharedMemPerBlock>>>();
  // launch: grid=1x65535 block=1024 shared=49152
}

void onlyWhereItFits() {
  auto p = properties();
  if (p.major == 8 && p.minor == 0) {
    cudaFuncSetAttribute(k<1>, OptIn, 160 << 10);
    k<1><<<1, 32, 160 << 10>>>(); // launch: arch=sm_80 block=32 shared=163840
  }
}

void allThatThereIs() {
  int n = attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin);
  cudaFuncSetAttribute(k<2>, OptIn, n);
  k<2><<<1, 32, n>>>();
  // launch: arch=sm_75 shared=65536 | arch=sm_80 shared=166912 | arch=sm_90 shared=232448
}

void fallsBack() {
  int n = 200 << 10;
  if (cudaFuncSetAttribute(k<3>, OptIn, n) != cudaSuccess)
    n = 1024;
  k<3><<<1, 32, n>>>();
  // launch: shared=1024 | shared=204800
}

void noSuchTarget() { if (attribute(cudaDevAttrComputeCapabilityMajor) < 7) k<0><<<1, 2048>>>(); }
// launch: unreached

void suggested() {
  int g, b = 2048;
  cudaOccupancyMaxPotentialBlockSize(&g, &b, narrow);
  narrow<<<g, b>>>(); // launch: grid=? block=?
}

void kernelsOwnLimit() {
  cudaFuncAttributes a;
  cudaFuncGetAttributes(&a, narrow);
  narrow<<<1, std::min(1024, a.maxThreadsPerBlock)>>>(); // launch: block=0..1024 (really 128)
}

void editedProperties() {
  auto p = properties();
  p.maxThreadsPerMultiProcessor = 256;
  k<0><<<1, p.maxThreadsPerMultiProcessor>>>(); // launch: block=256
}

void cappedProperties() {
  auto p = properties();
  p.maxThreadsPerBlock /= 8;
  narrow<<<1, p.maxThreadsPerBlock>>>(); // launch: block=128
}

void perMultiprocessor() { k<0><<<1, properties().maxThreadsPerMultiProcessor>>>(); }
// launch: arch=sm_75 block=1024 | arch=sm_80 block=2048 | arch=sm_90 block=2048
// expect: block-size error

void everyDimension() {
  auto p = properties();
  k<0><<<1, dim3(p.maxThreadsDim[0], p.maxThreadsDim[1])>>>(); // expect: block-size error
  // launch: block=1024x1024
}

void aboveBounds() { narrow<<<1, attribute(cudaDevAttrMaxThreadsPerBlock)>>>(); }
// launch: block=1024
// expect: exceeds-bounds error

void oneTarget() { auto p = properties(); if (p.major * 10 + p.minor == 80) k<0><<<1, 2048>>>(); }
// launch: arch=sm_80 block=2048
// expect: block-size error

void withoutOptIn() { k<4><<<1, 32, properties().sharedMemPerBlockOptin>>>(); }
// launch: arch=sm_75 shared=65536 | arch=sm_80 shared=166912 | arch=sm_90 shared=232448
// expect: shared-memory error

void fromDriver() {
  int n;
  cuDeviceGetAttribute(&n, CU_DEVICE_ATTRIBUTE_WARP_SIZE, 0);
  k<0><<<1, 64 * n>>>(); // expect: block-size error // launch: block=2048
}
