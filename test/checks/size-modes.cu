// The modes of CUDA 13.2 and 13.4, as the runtime API's reference for 13.4 gives them. Not run.
// RUN: %expect %s
// arch: sm_107
// args: --cuda-path=builtin
#include <cuda_runtime.h>

constexpr auto OptIn = cudaFuncAttributeMaxDynamicSharedMemorySize;
template <int Id> __global__ void work() {}

#define WITH_SHARED(kernel, kib, mode)                                                             \
  {                                                                                                \
    cudaLaunchAttribute attribute{cudaLaunchAttributeSharedMemoryMode};                            \
    attribute.val.sharedMemoryMode = cudaSharedMemoryMode##mode;                                   \
    cudaLaunchConfig_t config{16, 128, kib << 10, nullptr, &attribute, 1};                         \
    cudaLaunchKernelEx(&config, kernel);                                                           \
  }
#define IN_CLUSTERS(kernel, mode)                                                                  \
  {                                                                                                \
    cudaLaunchAttribute list[2] = {{cudaLaunchAttributeClusterDimension},                          \
                                   {cudaLaunchAttributePortableClusterSizeMode}};                  \
    list[0].val.clusterDim = {16, 1, 1};                                                           \
    list[1].val.portableClusterSizeMode = cudaLaunchPortableClusterMode##mode;                     \
    cudaLaunchConfig_t config{16, 128, 0, nullptr, list, 2};                                       \
    cudaLaunchKernelEx(&config, kernel);                                                           \
  }

void perLaunch() {
  WITH_SHARED(work<0>, 96, AllowNonPortable);
  WITH_SHARED(work<0>, 300, AllowOversizedSharedMemory);
  WITH_SHARED(work<0>, 96, Default);           // expect: shared-memory error "default limit"
  WITH_SHARED(work<0>, 300, AllowNonPortable); // expect: shared-memory error "232448" "Oversized"
  WITH_SHARED(work<0>, 328, PreferOversizedSharedMemory); // expect: shared-memory error "334848"
  cudaFuncSetAttribute(work<1>, OptIn, 96 << 10);
  WITH_SHARED(work<1>, 96, Default);
  WITH_SHARED(work<1>, 96, RequirePortable); // expect: shared-memory error "49152" "portable"
}
void perFunction() {
  cudaFuncSetAttribute(work<2>, cudaFuncAttributeSharedMemoryMode,
                       cudaSharedMemoryModeAllowOversizedSharedMemory);
  work<2><<<1, 128, 300 << 10>>>();
  cudaFuncSetAttribute(work<3>, OptIn, 300 << 10);
  work<3><<<1, 128, 300 << 10>>>(); // expect: shared-memory error "232448" "Oversized"
}
void clusters() {
  IN_CLUSTERS(work<4>, AllowNonPortable);
  IN_CLUSTERS(work<4>, Default); // expect: cluster error "portable limit"
  cudaFuncSetAttribute(work<5>, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);
  IN_CLUSTERS(work<5>, Default);
  IN_CLUSTERS(work<5>, RequirePortable); // expect: cluster error "portable limit"
}
void attributesOutOfSight(cudaLaunchAttribute *list, unsigned count) {
  cudaLaunchConfig_t config{16, 128, 96 << 10, nullptr, list, count};
  cudaLaunchKernelEx(&config, work<6>);
}
