// RUN: %expect %s
// arch: sm_86
// args: --checks=unchecked-shared-memory
#include <algorithm>
#include <cuda_runtime.h>

template <int Id> __global__ void work() {}
__global__ void staged(float *x) {
  __shared__ float tile[1024];
  tile[threadIdx.x] = *x;
  *x = tile[0];
}

namespace fires {
template <class T> void perColumn(int columns) {
  work<0><<<1, 128, columns * sizeof(T)>>>();
  // expect: unchecked-shared-memory warning "columns = 6145" "49152"
}
template void perColumn<double>(int);
void besideStatic(float *x, int bytes) {
  staged<<<1, 128, bytes>>>(x); // expect: unchecked-shared-memory warning "bytes = 45057"
}
void optedIn(int bins) {
  cudaFuncSetAttribute(work<1>, cudaFuncAttributeMaxDynamicSharedMemorySize, bins * 4);
  work<1><<<1, 128, bins * 4>>>(); // expect: unchecked-shared-memory warning "bins = 25345" "101376"
}
} // namespace fires

namespace silent {
void clamped(int bins) { work<2><<<1, 128, std::min(bins, 4096) * sizeof(int)>>>(); }
void askedOfDevice(int bins) {
  cudaDeviceProp prop;
  cudaGetDeviceProperties(&prop, 0);
  size_t bytes = bins * sizeof(int);
  work<3><<<1, 128, bytes <= prop.sharedMemPerBlock ? bytes : 0>>>();
}
void refusalHandled(int bytes) {
  if (cudaFuncSetAttribute(work<4>, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes))
    return;
  work<4><<<1, 128, bytes>>>();
}
} // namespace silent
