// A 0 or a -1 that stands for "no size" gets only a remark, from whichever check meets it.
// RUN: %expect %s
// arch: sm_90
#include <cub/cub.cuh>
__global__ void k() {}
__global__ void staged(int *out) {
  __shared__ int tile[256];
  tile[threadIdx.x] = 1;
  __syncthreads();
  *out = tile[3];
}
__global__ void carved(int *out) {
  extern __shared__ int room[];
  room[threadIdx.x] = 1;
  __syncthreads();
  *out = room[3];
}
__global__ void sum(int *out) {
  using Reduce = cub::BlockReduce<int, 256>;
  __shared__ Reduce::TempStorage storage;
  *out = Reduce(storage).Sum(1);
}
static int ifEven(int n, int size, int otherwise) {
  if (n % 2)
    return otherwise;
  return size;
}
static void configure(cudaLaunchConfig_t &config, cudaLaunchAttribute &cluster, int blocks, int size) {
  cluster.id = cudaLaunchAttributeClusterDimension;
  cluster.val.clusterDim.x = size;
  cluster.val.clusterDim.y = cluster.val.clusterDim.z = 1;
  config = {dim3(blocks), dim3(32), 0, nullptr, &cluster, 1};
}

namespace marks {
__global__ void opted() {}
void optsInIfPositive(int n) {
  int bytes = ifEven(n, 65536, -1);
  if (bytes > 0)
    cudaFuncSetAttribute(opted, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
  opted<<<1, 32, bytes>>>(); // expect: shared-memory remark "may never be taken"
}
void scaled(int n) {
  k<<<1, 32, ifEven(n, 256, -1) * sizeof(float)>>>(); // expect: shared-memory remark "that is -4 converted" "may never be taken"
}
void scaledOfThree(int kind) {
  int warps = -1;
  if (kind == 1)
    warps = 4;
  else if (kind == 2)
    warps = 8;
  k<<<1, 32 * warps>>>(); // expect: block-size remark "may never be taken"
}
void array(int n, int *out) {
  staged<<<1, ifEven(n, 256, -1)>>>(out); // expect: block-size remark
  // expect: block-mismatch remark
}
void primitive(int n, int *out) {
  sum<<<1, ifEven(n, 256, 0)>>>(out); // expect: zero-dimension remark
  // expect: block-mismatch remark
}
void cooperative(int n) {
  cudaLaunchCooperativeKernel((void *)k, ifEven(n, 8, -1), 32, nullptr); // expect: grid-size remark
  // expect: cooperative-grid remark
}
void clusterSize(int n) {
  cudaLaunchConfig_t config;
  cudaLaunchAttribute cluster;
  configure(config, cluster, 8, ifEven(n, 2, -1));
  cudaLaunchKernelEx(&config, k); // expect: cluster remark "may never be taken"
}
void gridOfClusters(int n) {
  cudaLaunchConfig_t config;
  cudaLaunchAttribute cluster;
  configure(config, cluster, ifEven(n, 8, -1), 2);
  cudaLaunchKernelEx(&config, k); // expect: grid-size remark
  // expect: cluster remark
}
} // namespace marks

namespace mistakes {
__global__ void opted() {}
void otherBranchTooLarge(int n) {
  int bytes = ifEven(n, 300000, -1);
  if (bytes > 0)
    cudaFuncSetAttribute(opted, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
  opted<<<1, 32, bytes>>>(); // expect: shared-memory error "300000 bytes"
}
void onlyTheMark(int n) {
  int warps = ifEven(n, 8, -1);
  if (warps < 0)
    k<<<1, 32 * warps>>>(); // expect: block-size error
}
void underflow(int n) {
  k<<<1, ifEven(n, 128, 32) - 64>>>(); // expect: block-size error
}
void stepsDown(int n) {
  int direction = -1;
  k<<<1, ifEven(n, 128, 32) + 64 * direction>>>(); // expect: block-size error
}
__global__ void __cluster_dims__() clustered() {}
void leavesOutCluster(int n) {
  cudaLaunchConfig_t config;
  cudaLaunchAttribute cluster;
  configure(config, cluster, 8, 2);
  config.numAttrs = n > 4 ? 1 : 0;
  cudaLaunchKernelEx(&config, clustered); // expect: cluster error "only in clusters"
}
void offset(int n) {
  k<<<1, 1088 + 32 * ifEven(n, -4, -1)>>>(); // expect: block-size error "1056 threads"
}
void noSharedMemory(int n, int *out) {
  carved<<<1, 256, ifEven(n, 1024, 0)>>>(out); // expect: shared-memory-too-small warning
}
void otherClusterTooLarge(int n) {
  cudaLaunchConfig_t config;
  cudaLaunchAttribute cluster;
  configure(config, cluster, 32, ifEven(n, 32, -1));
  cudaLaunchKernelEx(&config, k); // expect: cluster error "32 blocks"
}
} // namespace mistakes
