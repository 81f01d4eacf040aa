// RUN: %expect %s
// arch: sm_86
#include <algorithm>
#include <cuda_runtime.h>

constexpr auto OptIn = cudaFuncAttributeMaxDynamicSharedMemorySize;
template <int Id> __global__ void work(float *x) {}
template <int Floats> __device__ float stage(float *x) {
  __shared__ float tile[Floats];
  tile[threadIdx.x] = *x;
  return tile[0];
}
template <int Id> __global__ void staged(float *x) { *x = stage<4096>(x); }

namespace fires {
__global__ void twoTiles(float *x) { // expect: shared-memory error "65536 bytes of static" "49152"
  __shared__ double own[4096];
  own[threadIdx.x] = *x;
  *x = own[1] + stage<8192>(x);
}
void noOptIn(float *x) {
  work<0><<<1, 128, 64 << 10>>>(x); // expect: shared-memory error "65536 bytes" "49152 on sm_86"
}
void calleeCounts(float *x) {
  staged<0><<<1, 128, 40000>>>(x); // expect: shared-memory error "40000" "16384 of static"
}
void otherInstantiation(float *x) {
  cudaFuncSetAttribute(work<1>, OptIn, 65536);
  work<2><<<1, 128, 65536>>>(x); // expect: shared-memory error "default limit"
}
void optInCountsElements(float *x) {
  const int floats = 20000;
  cudaFuncSetAttribute(work<3>, OptIn, floats);
  work<3><<<1, 128, floats * sizeof(float)>>>(x); // expect: shared-memory error "80000" "20000"
}
void tunedForA100(float *x) {
  cudaFuncSetAttribute(work<4>, OptIn, 160 << 10);
  work<4><<<1, 128, 160 << 10>>>(x); // expect: shared-memory error "163840" "101376 on sm_86"
}
void optInIgnoresStatic(float *x) {
  cudaFuncSetAttribute(staged<1>, OptIn, 99 << 10);
  staged<1><<<1, 128, 1024>>>(x); // expect: shared-memory error "opt-in" "16384 of static"
}
void guardAdmitsIt(float *x, int bins) {
  if (bins <= 16384)
    work<5><<<1, 128, bins * sizeof(int)>>>(x); // expect: shared-memory warning "bins = 12289"
}
void carveOutIsNoOptIn(float *x) {
  cudaFuncSetAttribute(work<6>, cudaFuncAttributePreferredSharedMemoryCarveout, 100);
  work<6><<<1, 128, 50000>>>(x); // expect: shared-memory error "50000"
}
} // namespace fires

namespace silent {
void atLimits(float *x) {
  work<10><<<1, 128, 49152>>>(x);
  staged<10><<<1, 128, 32768>>>(x);
  cudaFuncSetAttribute(work<11>, OptIn, 101376);
  work<11><<<1, 128, 101376>>>(x);
}
void initialise() { cudaFuncSetAttribute(work<12>, OptIn, 80000); }
void optedInElsewhere(float *x) { work<12><<<1, 128, 80000>>>(x); }
void once(float *x) {
  static const bool done = [] { return cudaFuncSetAttribute(work<13>, OptIn, 80000) == 0; }();
  work<13><<<1, 128, 80000>>>(x);
}
void whenNeeded(float *x, int bytes) {
  if (bytes > 96 << 10)
    return;
  if (bytes > 48 << 10)
    cudaFuncSetAttribute(work<14>, OptIn, bytes);
  work<14><<<1, 128, bytes>>>(x);
}
void fallsBack(float *x) {
  if (cudaFuncSetAttribute(work<15>, OptIn, 200000) == cudaSuccess)
    work<15><<<1, 128, 200000>>>(x);
  else
    work<15><<<1, 128, 32768>>>(x);
}
void asksTheDevice(float *x) {
  int most = 0;
  cudaDeviceGetAttribute(&most, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0);
  if (most < 200000)
    return;
  cudaFuncSetAttribute(work<16>, OptIn, 200000);
  work<16><<<1, 128, 200000>>>(x);
}
void configure(const void *kernel);
void handedOver(float *x) {
  configure((const void *)work<17>);
  work<17><<<1, 128, 80000>>>(x);
}
__global__ void inUnion(float *x) {
  __shared__ union { float load[8192]; float store[8192]; } phases;
  phases.load[threadIdx.x] = *x;
  *x = phases.store[0];
}
__global__ void calledTwice(float *x) { *x = stage<8192>(x) + stage<8192>(x + 1); }
template <bool Large> __global__ void either(float *x) {
  if (Large)
    *x = stage<10000>(x);
  else
    *x = stage<9000>(x);
}
void deadBranch(float *x) { either<true><<<1, 128>>>(x); }
} // namespace silent
