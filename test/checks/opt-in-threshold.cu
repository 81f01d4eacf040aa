// RUN: %expect %s
// arch: sm_90
#include <cuda_runtime.h>

template <int Id> __global__ void reduce(float *out) {
  __shared__ float partial[256];
  extern __shared__ float row[];
  partial[threadIdx.x] = row[0];
  __syncthreads();
  *out = partial[1];
}
template <int Id> void optIn(size_t bytes) {
  cudaFuncSetAttribute(reduce<Id>, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
}

namespace fires {
void forgetsStatic(float *out, int length) {
  size_t bytes = length * sizeof(float);
  if (bytes > 48 * 1024)
    optIn<0>(bytes);
  reduce<0><<<1, 256, bytes>>>(out);
  // expect: shared-memory warning "length = 12033" "1024 of static" "make it above 48128 bytes"
}
void prepare();
void nobodyElseKnowsIt(float *out) {
  prepare();
  reduce<4><<<1, 256, 65536>>>(out); // expect: shared-memory error "default limit"
}
} // namespace fires

namespace silent {
void countsStatic(float *out, int length) {
  size_t bytes = length * sizeof(float);
  if (bytes + 1024 > 48 * 1024)
    optIn<1>(bytes);
  reduce<1><<<1, 256, bytes>>>(out);
}
void setUp() { optIn<2>(100000); }
void madeElsewhereToo(float *out, int length) {
  size_t bytes = length * sizeof(float);
  if (bytes > 48 * 1024)
    optIn<2>(bytes);
  reduce<2><<<1, 256, bytes>>>(out);
}
void remembersTheLast(float *out, int length) {
  static size_t allowed = 0;
  size_t bytes = length * sizeof(float);
  if (bytes > allowed)
    optIn<3>(allowed = bytes);
  reduce<3><<<1, 256, bytes>>>(out);
}
} // namespace silent
