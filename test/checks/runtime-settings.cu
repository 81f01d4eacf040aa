// Each way to opt in or to set a cluster. An H200 with CUDA 13.0 refused the calls that expect a
// finding and took the others, except where a comment says that it was not run.
// RUN: %expect %s
// arch: sm_90a
#include <cuda.h>
#include <cuda_runtime.h>

constexpr auto OptIn = cudaFuncAttributeMaxDynamicSharedMemorySize;
template <int Id> __global__ void work() {}
__global__ void __cluster_dims__(2) pairs() {}
template <int Id> __global__ void __cluster_dims__() open() {}
__global__ void __launch_bounds__(128, 1, 2) upToTwo() {}
template <int Id> __global__ void large(int *x) {
  __shared__ int tile[16384];
  tile[threadIdx.x] = 1;
  *x = tile[*x];
}

#define REQUIRE(kernel, width, rest)                                                               \
  cudaFuncSetAttribute(kernel, cudaFuncAttributeRequiredClusterWidth, width);                      \
  cudaFuncSetAttribute(kernel, cudaFuncAttributeRequiredClusterHeight, rest);                      \
  cudaFuncSetAttribute(kernel, cudaFuncAttributeRequiredClusterDepth, rest)
#define LAUNCH(kernel, blocks, threads, size, together)                                            \
  {                                                                                                \
    cudaLaunchAttribute list[2] = {};                                                              \
    list[0].id = cudaLaunchAttributeClusterDimension;                                              \
    list[0].val.clusterDim = {size, size > 0, size > 0};                                           \
    list[1].id = cudaLaunchAttributeCooperative;                                                   \
    list[1].val.cooperative = together;                                                            \
    cudaLaunchConfig_t config{blocks, threads, 0, nullptr, list, 2};                               \
    cudaLaunchKernelEx(&config, kernel);                                                           \
  }
#define ADD_NODE(kernel, blocks, bytes)                                                            \
  cudaGraphNode_t node;                                                                            \
  cudaKernelNodeParams params{(void *)kernel, blocks, 128, bytes};                                 \
  cudaGraphAddKernelNode(&node, graph, nullptr, 0, &params)

static void optInOnDevice(void (*kernel)(), int bytes, int device = 0) {
  cudaKernel_t handle;
  cudaGetKernel(&handle, kernel);
  cudaKernelSetAttributeForDevice(handle, OptIn, bytes, device);
}
static void setCluster(cudaGraphNode_t node, unsigned size) {
  cudaLaunchAttributeValue value{};
  value.clusterDim = {size, 1, 1};
  cudaGraphKernelNodeSetAttribute(node, cudaLaunchAttributeClusterDimension, &value);
}

void required() {
  REQUIRE(work<0>, 4, 1);
  work<0><<<32, 128>>>();
  work<0><<<33, 128>>>();         // expect: cluster error "grid.x is 33"
  LAUNCH(work<0>, 32, 128, 4, 0);
  LAUNCH(work<0>, 32, 128, 2, 0); // expect: cluster error "2 x 1 x 1" "4 x 1 x 1" "requires"
  LAUNCH(work<0>, 32, 128, 0, 0);
  LAUNCH(work<0>, 33, 128, 0, 0); // expect: cluster error "grid.x is 33"
  REQUIRE(work<0>, 0, 0);
  work<0><<<33, 128>>>();
}
void widthAlone() {
  cudaFuncSetAttribute(work<1>, cudaFuncAttributeRequiredClusterWidth, 4);
  work<1><<<32, 128>>>(); // expect: cluster error "gives no size"
  LAUNCH(work<1>, 32, 128, 4, 0);
}
void requiredAboveLimits() {
  REQUIRE(work<2>, 16, 1);
  work<2><<<32, 128>>>(); // expect: cluster error "portable limit of 8"
  REQUIRE(work<3>, 16, 1);
  cudaFuncSetAttribute(work<3>, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);
  work<3><<<32, 128>>>();
  REQUIRE(upToTwo, 4, 1);
  upToTwo<<<32, 128>>>(); // expect: cluster error "4 blocks exceeds the 2"
}
void declaredWins() {
  REQUIRE(pairs, 4, 1);
  pairs<<<6, 128>>>();
}
void leftOpen() {
  open<0><<<32, 128>>>();         // expect: cluster error "gives no size"
  LAUNCH(open<0>, 32, 128, 0, 0); // expect: cluster error "gives no size"
  LAUNCH(open<0>, 32, 128, 1, 0);
  REQUIRE(open<1>, 2, 1);
  open<1><<<32, 128>>>();
}

void perDevice() {
  optInOnDevice(work<10>, 96 << 10);
  work<10><<<1, 128, 96 << 10>>>();
  cudaFuncSetAttribute(work<10>, OptIn, 64 << 10);
  work<10><<<1, 128, 96 << 10>>>(); // expect: shared-memory error "98304" "65536"
  optInOnDevice(work<11>, 64 << 10);
  work<11><<<1, 128, 96 << 10>>>(); // expect: shared-memory error "98304" "65536"
  cudaKernel_t handle;
  cudaGetKernel(&handle, work<12>);
  cuKernelSetAttribute(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 96 << 10, handle, 0);
  work<12><<<1, 128, 96 << 10>>>();
}
void twoDevices() { // Not run.
  optInOnDevice(work<13>, 96 << 10, 0);
  optInOnDevice(work<13>, 64 << 10, 1);
  work<13><<<1, 128, 96 << 10>>>();
}
void aboveDefaultByStatic(int *x) {
  large<0><<<1, 128, 163 << 10>>>(x);
  large<0><<<1, 128, 164 << 10>>>(x); // expect: shared-memory error "65536 of static" "232448"
  cudaFuncSetAttribute(large<1>, OptIn, 1 << 10);
  large<1><<<1, 128, 2 << 10>>>(x); // expect: shared-memory error "2048" "1024"
}

void nodeBeforeOptIn(cudaGraph_t graph) {
  ADD_NODE(work<20>, 1, 64 << 10); // expect: shared-memory error "default limit" "too late"
  cudaFuncSetAttribute(work<20>, OptIn, 64 << 10);
}
void nodeWithOpenSize(cudaGraph_t graph) { ADD_NODE(open<2>, 32, 0); }
void nodeClusterFits(cudaGraph_t graph) {
  ADD_NODE(work<21>, 32, 0);
  setCluster(node, 2);
}
void nodeClusterDoesNotDivide(cudaGraph_t graph) {
  ADD_NODE(work<22>, 33, 0); // expect: cluster error "grid.x is 33"
  setCluster(node, 2);
}
void nodeClusterTooLarge(cudaGraph_t graph) {
  ADD_NODE(work<23>, 32, 0); // expect: cluster error "portable limit"
  setCluster(node, 16);
}

// Not run: a cluster is for the launch that the node holds by then.
void nodeIsReplaced(cudaGraph_t graph) {
  ADD_NODE(work<40>, 33, 0);
  params.gridDim = 32;
  cudaGraphKernelNodeSetParams(node, &params);
  setCluster(node, 2);
}
// Not run: the count of attributes depends on a test.
void countedAttributes(bool isEarly) {
  cudaLaunchAttribute list[2];
  unsigned count = 0;
  if (isEarly) {
    list[count].id = cudaLaunchAttributeProgrammaticStreamSerialization;
    list[count++].val.programmaticStreamSerializationAllowed = 1;
  }
  list[count].id = cudaLaunchAttributeClusterDimension;
  list[count++].val.clusterDim = {2, 1, 1};
  cudaLaunchConfig_t config{33, 128, 0, nullptr, list, count};
  cudaLaunchKernelEx(&config, work<41>); // expect: cluster error "grid.x is 33"
}

// Not run: whether the one attribute counts makes no difference.
bool overlaps();
static __global__ void early() {}
void maybeEarly() {
  cudaLaunchAttribute only;
  only.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  only.val.programmaticStreamSerializationAllowed = 1;
  cudaLaunchConfig_t config{8, 128, 64 << 10, nullptr, &only, overlaps() ? 1u : 0u};
  cudaLaunchKernelEx(&config, early); // expect: shared-memory error "default limit"
}

// Not run: an opt-in that follows a launch may still be in time.
void retries() {
  work<24><<<1, 128, 64 << 10>>>();
  if (cudaGetLastError() != cudaSuccess) {
    cudaFuncSetAttribute(work<24>, OptIn, 64 << 10);
    work<24><<<1, 128, 64 << 10>>>();
  }
}
void preparesOnFirstCall(bool ready) {
  if (ready)
    work<25><<<1, 128, 64 << 10>>>();
  cudaFuncSetAttribute(work<25>, OptIn, 64 << 10);
}

void attributeThatVaries(bool grouped) { // Not run.
  cudaLaunchAttribute attribute;
  attribute.id = grouped ? cudaLaunchAttributeClusterDimension : cudaLaunchAttributeIgnore;
  attribute.val.clusterDim = {2, 1, 1};
  cudaLaunchConfig_t config{3, 128, 64 << 10, nullptr, &attribute, 1};
  cudaLaunchKernelEx(&config, work<26>); // expect: shared-memory error "default limit"
  // expect: cluster error "grid.x is 3"
}

void cooperative() {
  LAUNCH(work<30>, 264, 1024, 2, 1);
  LAUNCH(work<30>, 240, 1024, 8, 1);
  LAUNCH(work<30>, 264, 1024, 8, 1); // expect: cooperative-grid warning "264 blocks"
  LAUNCH(work<30>, 1056, 128, 2, 1);
  LAUNCH(work<30>, 1058, 128, 2, 1); // expect: cooperative-grid warning "1058 blocks" "1056"
}
