// Every way to launch through the runtime and the driver.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_90
#include <cstring>
#include <cuda.h>
#include <vector>
__global__ void k() {}
__global__ void __launch_bounds__(128) narrow() {}
__global__ void clustered() {}
static cudaLaunchAttribute clusterOf(unsigned x) {
  cudaLaunchAttribute a;
  a.id = cudaLaunchAttributeClusterDimension;
  a.val.clusterDim.x = x;
  a.val.clusterDim.y = 1;
  a.val.clusterDim.z = 1;
  return a;
}

void chevrons(cudaStream_t s) {
  k<<<1, 1024, 49152, s>>>(); // launch: block=1024 shared=49152
  k<<<1, 1056, 0, s>>>(); // expect: block-size error // launch: block=1056
  k<<<1, {64, 32}>>>(); // expect: block-size error // launch: block=64x32
}

__global__ void parent() {
  int n = 1024;
  k<<<1, n>>>(); // launch: block=1024
  k<<<1, 2 * n>>>(); // expect: block-size error // launch: block=2048
}

__device__ void spawn(int n) { narrow<<<1, n>>>(); } // expect: exceeds-bounds error
// launch: kernel=narrow block=? | kernel=narrow block=256
__global__ void parentOfHelper() { spawn(256); }

void runtime() {
  cudaLaunchKernel(narrow, 1, 128, nullptr); // launch: kernel=narrow block=128
  cudaLaunchKernel(narrow, 1, 256, nullptr); // expect: exceeds-bounds error
  // launch: kernel=narrow block=256
  cudaLaunchKernel((void *)k, {1, 65536}, {32}, nullptr, 0, nullptr); // expect: grid-size error
  // launch: grid=1x65536 block=32
}

void cooperative() {
  cudaLaunchCooperativeKernel((void *)k, 1, 1024, nullptr, 0, nullptr); // launch: block=1024
  cudaLaunchCooperativeKernel((void *)k, 1, 2048, nullptr, 0, nullptr); // expect: block-size error
  // launch: block=2048
}

void extended() {
  cudaLaunchConfig_t c{dim3(1), dim3(128), 0, nullptr, nullptr, 0};
  cudaLaunchKernelEx(&c, narrow); // launch: kernel=narrow block=128
  c.blockDim.y = 2;
  cudaLaunchKernelEx(&c, narrow); // expect: exceeds-bounds error
  // launch: kernel=narrow block=128x2
  cudaLaunchKernelExC(&c, (void *)narrow, nullptr); // expect: exceeds-bounds error
  // launch: kernel=narrow block=128x2
}

void zeroedByBytes() {
  cudaLaunchConfig_t c;
  memset(&c, 0, sizeof c);
  c.gridDim.x = 1;
  c.blockDim = 32;
  cudaLaunchKernelEx(&c, k); // expect: zero-dimension error // launch: grid=1x0x0 block=32
}

void zeroedByBraces() { cudaLaunchConfig_t c = {0}; c.blockDim = 32; cudaLaunchKernelEx(&c, k); }
// launch: grid=0 block=32
// expect: zero-dimension error

void defaultsAreOne() {
  cudaLaunchConfig_t c = {};
  c.gridDim.x = 4;
  c.blockDim.x = 32;
  cudaLaunchKernelEx(&c, k); // launch: grid=4 block=32
}

void clusters() {
  cudaLaunchAttribute a = clusterOf(4);
  cudaLaunchConfig_t c = {dim3(8), dim3(32), 0, nullptr, &a, 1};
  cudaLaunchKernelEx(&c, k); // launch: grid=8 block=32
  c.gridDim = 6;
  cudaLaunchKernelEx(&c, k); // expect: cluster error // launch: grid=6 block=32
  c.numAttrs = 0;
  cudaLaunchKernelEx(&c, k); // launch: grid=6 block=32
}

void secondAttribute() {
  cudaLaunchAttribute a[2] = {};
  a[0].id = cudaLaunchAttributeProgrammaticStreamSerialization;
  a[0].val.programmaticStreamSerializationAllowed = 1;
  a[1].id = cudaLaunchAttributeClusterDimension;
  a[1].val.clusterDim = {16, 1, 1};
  cudaLaunchConfig_t c = {dim3(16), dim3(32), 0, nullptr, a, 2};
  cudaLaunchKernelEx(&c, k); // expect: cluster error // launch: grid=16 block=32
  cudaFuncSetAttribute(clustered, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);
  cudaLaunchKernelEx(&c, clustered); // launch: kernel=clustered grid=16 block=32
}

void attributesInVector() {
  std::vector<cudaLaunchAttribute> a;
  a.push_back(clusterOf(4));
  cudaLaunchConfig_t c = {dim3(6), dim3(32), 0, nullptr, a.data(), unsigned(a.size())};
  cudaLaunchKernelEx(&c, k); // expect: cluster error // launch: grid=6 block=32
}

void optionalAttribute(bool use) {
  cudaLaunchAttribute a = clusterOf(4);
  if (!use)
    a.id = cudaLaunchAttributeIgnore;
  cudaLaunchConfig_t c = {dim3(use ? 8 : 6), dim3(32), 0, nullptr, &a, 1};
  cudaLaunchKernelEx(&c, k); // launch: grid=6 block=32 | grid=8 block=32
}

void driver(CUfunction f) {
  cuLaunchKernel(f, 1, 1, 1, 32, 32, 1, 65536, nullptr, nullptr, nullptr);
  // launch: block=32x32 shared=65536
  cuLaunchKernel(f, 1, 1, 1, 64, 32, 1, 0, nullptr, nullptr, nullptr); // expect: block-size error
  // launch: block=64x32
  cuLaunchCooperativeKernel(f, 1, 1, 0, 32, 1, 1, 0, nullptr, nullptr);
  // launch: grid=1x1x0 block=32
  // expect: zero-dimension error
}

void driverHandle() {
  CUfunction f;
  cudaGetFuncBySymbol(&f, (void *)narrow);
  cuLaunchKernel(f, 1, 1, 1, 256, 1, 1, 0, nullptr, nullptr, nullptr);
  // launch: kernel=narrow block=256
  // expect: exceeds-bounds error
}

void kernelHandle() {
  cudaKernel_t f;
  cudaGetKernel(&f, narrow);
  cudaLaunchKernel((const void *)f, 1, 256, nullptr, 0, nullptr); // expect: exceeds-bounds error
  // launch: kernel=narrow block=256
}

void driverExtended(CUfunction f) {
  CUlaunchConfig c = {4, 1, 1, 32, 1, 1};
  cuLaunchKernelEx(&c, f, nullptr, nullptr); // launch: grid=4 block=32
  c.gridDimZ = 65536;
  cuLaunchKernelEx(&c, f, nullptr, nullptr); // expect: grid-size error
  // launch: grid=4x1x65536 block=32
}

void driverCluster(CUfunction f) {
  CUlaunchAttribute a;
  a.id = CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION;
  a.value.clusterDim = {4, 1, 1};
  CUlaunchConfig c = {6, 1, 1, 32, 1, 1, 0, nullptr, &a, 1};
  cuLaunchKernelEx(&c, f, nullptr, nullptr); // expect: cluster error // launch: grid=6 block=32
}

void graph(cudaGraph_t g, cudaGraphExec_t e) {
  cudaGraphNode_t node;
  cudaKernelNodeParams p = {};
  p.func = (void *)narrow;
  p.gridDim = 1;
  p.blockDim = 128;
  cudaGraphAddKernelNode(&node, g, nullptr, 0, &p); // launch: kernel=narrow block=128
  p.blockDim = 256;
  cudaGraphAddKernelNode(&node, g, nullptr, 0, &p); // expect: exceeds-bounds error
  // launch: kernel=narrow block=256
  cudaGraphKernelNodeSetParams(node, &p); // expect: exceeds-bounds error
  // launch: kernel=narrow block=256
  cudaGraphExecKernelNodeSetParams(e, node, &p); // expect: exceeds-bounds error
  // launch: kernel=narrow block=256
}

void driverGraph(CUgraph g, CUfunction f) {
  CUgraphNode node;
  CUDA_KERNEL_NODE_PARAMS p = {f, 1, 1, 1, 32, 1, 1};
  cuGraphAddKernelNode(&node, g, nullptr, 0, &p); // launch: block=32
  p.blockDimY = 64;
  cuGraphAddKernelNode(&node, g, nullptr, 0, &p); // expect: block-size error // launch: block=32x64
}
