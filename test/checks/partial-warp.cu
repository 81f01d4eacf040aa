// RUN: %expect %s
// arch: sm_90
#include <algorithm>
#include <cuda_runtime.h>

__device__ float warpSum(float v) {
  for (int step = 16; step; step /= 2)
    v += __shfl_xor_sync(~0u, v, step); // expect: warp-multiple "missing lanes"
  return v;
}
__global__ void rowSum(float *x, int rows, int width) {
  if (blockIdx.x < rows)
    atomicAdd(x, warpSum(x[blockIdx.x * width + threadIdx.x]));
}

namespace fires {
void clamped(float *x, int rows, int width) {
  rowSum<<<rows, std::min(width, 1024)>>>(x, rows, width);
  // expect: warp-multiple warning "width = 48" "a warp of 16 lanes"
}
void inVectors(float *x, int rows, int width) {
  if (width % 64 == 0 && width <= 8192)
    rowSum<<<rows, width / 8>>>(x, rows, width); // expect: warp-multiple warning "width = 384"
}
} // namespace fires

namespace silent {
void roundedUp(float *x, int rows, int width) {
  rowSum<<<rows, std::min((width + 31) / 32 * 32, 1024)>>>(x, rows, width);
  rowSum<<<rows, dim3(32, width)>>>(x, rows, width);
}
void refused(float *x, int rows, int width) {
  if (width % 128 == 0)
    rowSum<<<rows, width / 4>>>(x, rows, width);
}
void callersBlock(float *x, int rows, int width, int threads) {
  rowSum<<<rows, threads>>>(x, rows, width);
}
__global__ void firstWarp(float *x, int width) {
  if (threadIdx.x < 32)
    *x = warpSum(x[threadIdx.x]);
}
__global__ void othersLeave(float *x, int width) {
  if (threadIdx.x / 32 > 0)
    return;
  *x = warpSum(x[threadIdx.x]);
}
__global__ void testsLane(float *x, int width) {
  float other = __shfl_down_sync(~0u, x[threadIdx.x], 1);
  if (threadIdx.x + 1 < width)
    x[threadIdx.x] = other;
}
__global__ void broadcasts(float *x, int width) { x[threadIdx.x] = __shfl_sync(~0u, *x, 0); }
__global__ void withMask(float *x, int width) { *x = __shfl_xor_sync(__activemask(), *x, 1); }
void careful(float *x, int width) {
  firstWarp<<<1, width>>>(x, width);
  othersLeave<<<1, width>>>(x, width);
  testsLane<<<1, width>>>(x, width);
  broadcasts<<<1, width>>>(x, width);
  withMask<<<1, width>>>(x, width);
}
} // namespace silent
