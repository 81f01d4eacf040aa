// An opt-in for a kernel that is not known may be for any kernel.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_90
#include <cuda.h>
#include <map>
template <int> __global__ void shared() {}
using Kernel = void (*)();
constexpr auto OptIn = cudaFuncAttributeMaxDynamicSharedMemorySize;

void optedInByMap() {
  std::map<int, Kernel> m{{0, shared<7>}};
  for (auto &e : m)
    cudaFuncSetAttribute(e.second, OptIn, 65536);
  shared<7><<<1, 32, 65536>>>(); // launch: kernel=shared<7> block=32 shared=65536
}

void optedInByDriver() {
  cudaFunction_t f;
  cudaGetFuncBySymbol(&f, (const void *)shared<10>);
  cuFuncSetAttribute(f, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 65536);
  shared<10><<<1, 32, 65536>>>(); // launch: kernel=shared<10> block=32 shared=65536
}

void beyondAnyOptIn() { shared<0><<<1, 32, 300000>>>(); } // expect: shared-memory error
// launch: kernel=shared<0> block=32 shared=300000
