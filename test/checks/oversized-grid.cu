// RUN: %expect %s
// arch: sm_90
#include <algorithm>
#include <cuda_fp16.h>
#include <cuda_runtime.h>

int itemsInFile();
__device__ int globalIndex() { return blockIdx.x * blockDim.x + threadIdx.x; }
__global__ void each(float *x, int n) {
  if (globalIndex() < n)
    x[globalIndex()] = 0;
}
__global__ void byFour(float4 *x, int n) {
  int first = 4 * globalIndex();
  if (first > n - 1)
    return;
  x[first / 4] = make_float4(0, 0, 0, 0);
}
__global__ void pixels(__half *x, int width, int height) {
  int column = globalIndex(), row = blockIdx.y * blockDim.y + threadIdx.y;
  if (column >= width || row >= height)
    return;
  x[row * width + column] = __float2half(1);
}
__global__ void rowPerWarp(float *x, int rows) {
  int row = globalIndex() / 32;
  if (row < rows)
    atomicAdd(x + row, 1);
}

namespace fires {
void multipliedBack(float *x, int n) {
  each<<<(n + 127) / 128 * 128, 128>>>(x, n);
  // expect: grid-coverage warning "grid.x is 1048576" "only 8192 blocks" "(n + 127) / 128"
}
void blockPerItem(float *x, int n) { each<<<n, 256>>>(x, n); } // expect: grid-coverage "counts blocks"
void anyBlock(float *x, int n, int threads) {
  each<<<(n + threads - 1) / threads * threads, threads>>>(x, n); // expect: grid-coverage warning
}
void severalPerThread(float4 *x, int n) {
  byFour<<<(n + 63) / 64, 64>>>(x, n); // expect: grid-coverage warning "takes 256 items"
}
void constant(float *x) { each<<<5120, 256>>>(x, 5000); } // expect: grid-coverage "only 20 blocks"
void secondAxis(__half *x, int width, int height) {
  pixels<<<dim3((width + 15) / 16, height), dim3(16, 16)>>>(x, width, height);
  // expect: grid-coverage warning "grid.y"
}
void blockPerRow(float *x, int rows) { rowPerWarp<<<rows, 256>>>(x, rows); } // expect: grid-coverage
void sizeIsOpaque(float *x) {
  int n = itemsInFile();
  each<<<n, 256>>>(x, n); // expect: grid-coverage warning "for 1048576 items"
}
void onlyModestSizes(float *x, int n) {
  if (n <= 20000)
    each<<<n, 64>>>(x, n); // expect: grid-coverage warning "n = 16384"
}
} // namespace fires

namespace silent {
void fitting(float *x, float4 *y, int n) {
  each<<<n / 256 + 2, 256>>>(x, n);
  byFour<<<(n + 255) / 256, 64>>>(y, n);
  rowPerWarp<<<(n + 7) / 8, 256>>>(x, n);
  rowPerWarp<<<n, 32>>>(x, n);
}
void fixedGrid(float *x) { each<<<1024, 256>>>(x, 5000); }
void anotherSize(float *x, int n, int capacity) { each<<<(capacity + 255) / 256, 256>>>(x, n); }
void tiny(float *x, int n) {
  if (n < 8)
    each<<<n, 32>>>(x, n);
}
__global__ void padded(float *out, const float *in, int n) {
  out[globalIndex()] = globalIndex() < n ? in[globalIndex()] : 0;
}
void writesPadding(float *out, float *in, int n) { padded<<<(4 * n + 255) / 256, 256>>>(out, in, n); }
__global__ void twoArrays(float *x, int *count, int n) {
  if (globalIndex() < n)
    x[globalIndex()] = 0;
  if (globalIndex() < 8 * n)
    atomicAdd(count, 1);
}
void largerOfTwo(float *x, int *count, int n) { twoArrays<<<(8 * n + 255) / 256, 256>>>(x, count, n); }
__global__ void wrapped(float *x, int n) {
  int i = blockIdx.x % 64 * blockDim.x + threadIdx.x;
  if (i < n)
    x[blockIdx.x / 64 * n + i] = 0;
}
void indexWraps(float *x, int n) { wrapped<<<n, 256>>>(x, n); }
} // namespace silent
