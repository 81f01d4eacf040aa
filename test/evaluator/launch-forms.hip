// HIP's twins of the launch forms and of the device queries.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: gfx90a
#include <hip/hip_ext.h>
#include <hip/hip_runtime.h>
__global__ void k() {}
template <int, int> __global__ void __launch_bounds__(128) narrow() {}

void macros() {
  hipLaunchKernelGGL(k, 1, 1024, 0, 0); // launch: block=1024
  hipLaunchKernelGGL(k, 1, dim3(64, 32), 0, 0); // expect: block-size error // launch: block=64x32
  hipLaunchKernelGGL(HIP_KERNEL_NAME(narrow<1, 2>), 1, 256, 0, 0); // expect: exceeds-bounds error
  // launch: kernel=narrow<1,2> block=256
  hipLaunchKernelGGL((narrow<1, 2>), 1, 256, 0, 0); // expect: exceeds-bounds error
  // launch: kernel=narrow<1,2> block=256
  hipExtLaunchKernelGGL(k, 1, 2048, 0, 0, nullptr, nullptr, 0); // expect: block-size error
  // launch: block=2048
}

void functions(hipFunction_t f) {
  hipLaunchKernel((void *)k, 1, 64, nullptr, 65536, 0); // launch: block=64 shared=65536
  hipLaunchKernel((void *)k, 1, 64, nullptr, 65540, 0); // expect: shared-memory error
  // launch: block=64 shared=65540
  hipLaunchCooperativeKernel((void *)k, 1, 2048, nullptr, 0, 0); // expect: block-size error
  // launch: block=2048
  hipModuleLaunchKernel(f, 1, 0, 1, 64, 1, 1, 0, 0, nullptr, nullptr); // launch: grid=1x0 block=64
  // expect: zero-dimension error
}

void graph(hipGraph_t g) {
  hipGraphNode_t node;
  hipKernelNodeParams p = {};
  p.func = (void *)k;
  p.blockDim = 2048;
  hipGraphAddKernelNode(&node, g, nullptr, 0, &p); // expect: block-size error // launch: block=2048
}

void wavefronts() {
  hipDeviceProp_t p;
  hipGetDeviceProperties(&p, 0);
  k<<<1, 16 * p.warpSize>>>(); // launch: block=1024
  k<<<1, 32 * p.warpSize>>>(); // expect: block-size error // launch: block=2048
  int size;
  hipDeviceGetAttribute(&size, hipDeviceAttributeWarpSize, 0);
  k<<<1, 32 * size>>>(); // expect: block-size error // launch: block=2048
}
