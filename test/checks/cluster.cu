// RUN: %expect %s
// arch: sm_90
#include <cuda_runtime.h>

template <int Id> __global__ void work() {}
__global__ void __cluster_dims__(2, 2, 1) quad() {}
__global__ void __launch_bounds__(128, 1, 4) upToFour() {}

static void launch(void (*kernel)(), dim3 grid, dim3 cluster) {
  cudaLaunchAttribute attributes[2];
  attributes[0].id = cudaLaunchAttributeProgrammaticStreamSerialization;
  attributes[0].val.programmaticStreamSerializationAllowed = 1;
  attributes[1].id = cudaLaunchAttributeClusterDimension;
  attributes[1].val.clusterDim = {cluster.x, cluster.y, cluster.z};
  cudaLaunchConfig_t config{grid, dim3(128), 0, nullptr, attributes, 2};
  cudaLaunchKernelEx(&config, kernel);
}

namespace fires {
void oddRows() {
  quad<<<dim3(8, 7), 128>>>(); // expect: cluster error "grid.y is 7" "next multiple is 8"
}
void throughHelper() {
  launch(work<0>, 16, 16); // expect: cluster error "16 blocks" "portable limit of 8"
}
#define LAUNCH(kernel, blocks, size)                                                               \
  cudaLaunchAttribute attribute{cudaLaunchAttributeClusterDimension};                              \
  attribute.val.clusterDim.x = size;                                                               \
  attribute.val.clusterDim.y = attribute.val.clusterDim.z = 1;                                     \
  cudaLaunchConfig_t config{blocks, 128, 0, nullptr, &attribute, 1};                               \
  cudaLaunchKernelEx(&config, kernel)
void contradicts() { LAUNCH(quad, dim3(8, 8), 4); } // expect: cluster error "4 x 1 x 1" "2 x 2 x 1"
void aboveBound() { LAUNCH(upToFour, 8, 8); }       // expect: cluster error "8 blocks exceeds the 4"
void perProcessor() { LAUNCH(work<1>, 132, 8); }    // expect: cluster error "grid.x is 132"
void evenWithOptIn() {
  cudaFuncSetAttribute(work<2>, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);
  LAUNCH(work<2>, 32, 32); // expect: cluster error "32 blocks" "limit of 16"
}
} // namespace fires

namespace silent {
void divides() { quad<<<dim3(8, 6, 3), 128>>>(); }
void unknownGrid(int n) { quad<<<dim3(n, n / 16 + 1), 128>>>(); }
void noPowerOfTwo() { LAUNCH(work<3>, 9, 3); }
void optedIn() {
  cudaFuncSetAttribute(work<4>, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);
  LAUNCH(work<4>, 32, 16);
}
void chosenByGrid(int blocks) { LAUNCH(work<5>, blocks, blocks % 2 ? 1 : 2); }
void attributeNotCounted() {
  cudaLaunchAttribute attribute{cudaLaunchAttributeClusterDimension};
  attribute.val.clusterDim = {4, 1, 1};
  cudaLaunchConfig_t config{7, 128, 0, nullptr, &attribute, 0};
  cudaLaunchKernelEx(&config, work<6>);
}
} // namespace silent

__global__ void __cluster_dims__(8) eight() {}
void capped(int n) {
  eight<<<min(132, n * 8), 128>>>(); // expect: cluster warning "n = 17" "grid.x is 132"
  eight<<<min(128, n * 8), 128>>>();
}
