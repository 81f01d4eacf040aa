// RUN: %expect %s
// arch: sm_90
#include <algorithm>
#include <cmath>
#include <cuda_runtime.h>

__device__ int globalIndex() { return threadIdx.x + blockIdx.x * blockDim.x; }
__global__ void each(float *x, int n) {
  int i = globalIndex();
  if (i >= n)
    return;
  x[i] = 0;
}
__global__ void pixels(float *x, int width, int height) {
  int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
  if (column < width && height > row)
    x[row * width + column] = 0;
}
__global__ void strided(float *x, int n) {
  for (int i = globalIndex(); i < n; i += gridDim.x * blockDim.x)
    x[i] = 0;
}
struct Span {
  float *data;
  int size;
};
__global__ void inStruct(Span span) {
  if (globalIndex() < span.size)
    span.data[globalIndex()] = 0;
}

namespace fires {
void ceilTooLate(float *x, int n) {
  each<<<std::ceil(float(n / 128)), 128>>>(x, n);
  // expect: grid-coverage warning "n = 129" "only 128 of the 129"
}
void rowsRoundDown(float *x, int width, int height) {
  dim3 block(32, 8), grid((width + 31) / 32, height / block.y);
  pixels<<<grid, block>>>(x, width, height); // expect: grid-coverage warning "height = 9"
}
void constant(float *x) {
  const int n = 1000;
  each<<<n / 256, 256>>>(x, n); // expect: grid-coverage warning "only 768 of the 1000"
}
static int blocksFor(int n) { return std::min((n + 511) / 512, 4096); }
void clamped(float *x, int n) {
  each<<<blocksFor(n), 512>>>(x, n); // expect: grid-coverage warning "only 2097152"
}
void throughApi(float *x, int n) {
  void *args[] = {&x, &n};
  cudaLaunchKernel((void *)each, n >> 8, 256, args, 0, 0); // expect: grid-coverage warning "n = 257"
}
void blockIsAnInput(float *x, int n, int threads) {
  each<<<ceil(n / threads), threads>>>(x, n); // expect: grid-coverage warning
}
__global__ void perRow(float *x, int rows) {
  if (blockIdx.y < rows)
    x[blockIdx.y] = 0;
}
void rowsClamped(float *x, int rows) {
  perRow<<<dim3(1, std::min(rows, 65535)), 32>>>(x, rows); // expect: grid-coverage warning "65536"
}
} // namespace fires

namespace silent {
void roundedUp(float *x, int n) {
  each<<<(n + 255) / 256, 256>>>(x, n);
  each<<<n / 256 + 1, 256>>>(x, n);
  each<<<(n - 1) / 256 + 1, 256>>>(x, n);
  each<<<n / 256 + (n % 256 != 0), 256>>>(x, n);
  each<<<ceilf(n / 256.f), 256>>>(x, n);
}
void loops(float *x, int n) { strided<<<std::min(n / 256, 1024), 256>>>(x, n); }
void onlyMultiples(float *x, int n) {
  if (n % 256 == 0)
    each<<<n / 256, 256>>>(x, n);
}
void tailApart(float *x, int n) {
  each<<<n / 256, 256>>>(x, n);
  if (n % 256)
    each<<<1, 256>>>(x + n / 256 * 256, n % 256);
}
void inChunks(float *x, int n) {
  for (int done = 0; done < n; done += 1024 * 256)
    each<<<std::min((n - done + 255) / 256, 1024), 256>>>(x + done, n - done);
}
__global__ void byFour(float4 *x, int n) {
  if (4 * globalIndex() < n)
    x[globalIndex()] = {};
}
void vectorised(float4 *x, int n) { byFour<<<(n + 1023) / 1024, 256>>>(x, n); }
__global__ void pairs(float *x, int n) {
  int i = globalIndex();
  if (i < n)
    x[i] += x[i + n / 2];
}
void halfOnPurpose(float *x, int n) { pairs<<<(n / 2 + 255) / 256, 256>>>(x, n); }
__global__ void strideAsArgument(float *x, int n, int stride) {
  for (int i = globalIndex(); i < n; i += stride)
    x[i] = 0;
}
void hostGivesStride(float *x, int n) {
  int blocks = std::min((n + 255) / 256, 1024);
  strideAsArgument<<<blocks, 256>>>(x, n, blocks * 256);
}
void interior(float *x, int n) { each<<<(n - 1 + 255) / 256, 256>>>(x, n - 1); }
void powerOfTwo(float *x, int n) {
  if (n >= 256 && (n & (n - 1)) == 0)
    each<<<n / 256, 256>>>(x, n);
}
__global__ void folded(float *x, int n) {
  int i = (blockIdx.y * gridDim.x + blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < n)
    x[i] = 0;
}
void restInY(float *x, int n) {
  int blocks = (n + 255) / 256;
  folded<<<dim3(std::min(blocks, 65535), (blocks + 65534) / 65535), 256>>>(x, n);
}
} // namespace silent

__global__ void upToLast(float *x, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > n - 1)
    return;
  x[i] = 0;
}
void lastIndex(float *x, int n) {
  upToLast<<<n / 64, 64>>>(x, n); // expect: grid-coverage warning "only 64 of the 65"
  upToLast<<<(n + 63) / 64, 64>>>(x, n);
}

void cappedByDevice(float *x, int n) {
  int sms;
  cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0);
  upToLast<<<min((n + 255) / 256, sms * 8), 256>>>(x, n); // expect: grid-coverage warning
}

__global__ void fromOffset(float *x, int offset, int n) {
  int i = offset + blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    x[i] = 0;
}
void inChunks(float *x, int n) {
  int blocks = min((n + 255) / 256, 4096);
  for (int done = 0; done < n; done += blocks * 256)
    fromOffset<<<blocks, 256>>>(x, done, n);
}

namespace rest_is_taken {
__global__ void tail(float *x, int n) { x[threadIdx.x] = n; }
void byAnotherKernel(float *x, int n) {
  each<<<n / 256, 256>>>(x, n);
  tail<<<1, 256>>>(x, n % 256);
}
void byRecursion(float *x, int n) {
  int blocks = std::min((n + 255) / 256, 65535);
  each<<<blocks, 256>>>(x, n);
  if (n > blocks * 256)
    byRecursion(x + blocks * 256, n - blocks * 256);
}
void notByASecondStage(float *x, int n) {
  each<<<n / 256, 256>>>(x, n); // expect: grid-coverage warning
  tail<<<1, 256>>>(x, n / 256 + n % 2);
}
} // namespace rest_is_taken

namespace second_bound {
template <int Most> __global__ void boxes(float *x, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n || i >= Most)
    return;
  x[i] = 0;
}
void run(float *x, int n) {
  boxes<4096><<<(std::min(n, 4096) + 255) / 256, 256>>>(x, n);
}
void tooFew(float *x, int n) {
  boxes<8192><<<(std::min(n, 4096) + 255) / 256, 256>>>(x, n); // expect: grid-coverage "4096"
}
} // namespace second_bound
