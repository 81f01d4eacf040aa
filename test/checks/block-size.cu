// RUN: %expect %s
// arch: sm_80,sm_90
#include <algorithm>
#include <cassert>
#include <cstdlib>
#include <cuda.h>
#include <cuda_runtime.h>

__global__ void work(float *x) {}

namespace fires {
void literal(float *x) {
  work<<<1, 1025>>>(x); // expect: block-size error "1025 threads" "1024 on every target"
}
void depth(float *x) {
  work<<<1, dim3(1, 1, 128)>>>(x); // expect: block-size error "block.z is 128" "limit of 64"
}
void productWraps(float *x) {
  work<<<1, dim3(65536, 65536)>>>(x); // expect: block-size error "4294967296 threads"
}
struct Stencil {
  dim3 block{16, 16, 1};
  void deepen(int planes) { block.z = planes; }
};
void throughMethod(float *x) {
  Stencil plan;
  plan.deepen(8);
  void *args[] = {&x};
  cudaLaunchKernel((void *)work, dim3(4), plan.block, args, 0, 0);
  // expect: block-size error "2048 threads" "16 x 16 x 8"
}
template <int Tile> void tiled(float *x) {
  work<<<1, dim3(Tile, Tile)>>>(x); // expect: block-size error "4096 threads"
}
void instantiates(float *x) {
  tiled<32>(x);
  tiled<64>(x); // expect: block-size
}
#define LAUNCH_SQUARE(side, ...) work<<<1, dim3(side, side)>>>(__VA_ARGS__)
void inMacro(float *x) {
  LAUNCH_SQUARE(16, x);
  LAUNCH_SQUARE(48, x); // expect: block-size error "2304 threads"
}
void clampedTooHigh(float *x, int n) {
  work<<<1, std::min(n, 2048)>>>(x); // expect: block-size warning "n = 1025"
}
void asserted(float *x, int columns) {
  assert(columns <= 4096);
  work<<<1, columns / 2>>>(x); // expect: block-size warning "columns = 2050" "1025 threads"
}
void perSmForPerBlock(float *x) {
  cudaDeviceProp prop;
  cudaGetDeviceProperties(&prop, 0);
  work<<<1, prop.maxThreadsPerMultiProcessor>>>(x); // expect: block-size error "2048 threads"
}
void driver(CUfunction f) {
  cuLaunchKernel(f, 1, 1, 1, 64, 32, 1, 0, 0, 0, 0); // expect: block-size error "2048 threads"
}
void doubledByLoop(float *x, int n) {
  int threads = 32;
  while (threads < n && threads <= 1024)
    threads *= 2;
  work<<<1, threads>>>(x); // expect: block-size warning "2048 threads"
}
void sweep(float *x) {
  for (int threads : {256, 1024, 4096})
    work<<<1, threads>>>(x); // expect: block-size error "4096 threads"
}
} // namespace fires

namespace silent {
void atLimits(float *x) {
  work<<<1, 1024>>>(x);
  work<<<1, dim3(4, 4, 64)>>>(x);
}
void unknown(float *x, int n) {
  if (n > 0)
    work<<<1, n>>>(x);
}
void sharedBudget(float *x, int columns) {
  int across = std::min(std::max(columns, 1), 1024);
  work<<<1, dim3(across, 1024 / across)>>>(x);
}
void sameTestTwice(float *x, bool wide) {
  dim3 block(wide ? 1024 : 32);
  if (!wide)
    block.y = 32;
  work<<<1, block>>>(x);
}
void halvedUntilItFits(float *x) {
  cudaDeviceProp prop;
  cudaGetDeviceProperties(&prop, 0);
  int threads = 4096;
  while (threads > prop.maxThreadsPerBlock)
    threads /= 2;
  work<<<1, threads>>>(x);
}
void tune(int *threads);
void changedElsewhere(float *x) {
  int threads = 4096;
  tune(&threads);
  work<<<1, threads>>>(x);
}
template <int Threads> void guarded(float *x) {
  if constexpr (Threads <= 1024)
    work<<<1, Threads>>>(x);
}
void instantiates(float *x) { guarded<512>(x), guarded<2048>(x); }
void skipsTooLarge(float *x) {
  cudaFuncAttributes attributes;
  cudaFuncGetAttributes(&attributes, work);
  for (int threads = 256; threads <= 4096; threads *= 2) {
    if (threads > attributes.maxThreadsPerBlock)
      continue;
    work<<<1, threads>>>(x);
  }
}
void exits(float *x, int n) {
  int threads = n <= 2048 ? n : 2048;
  if (threads > 1024)
    exit(1);
  work<<<1, threads>>>(x);
}
void occupancy(float *x) {
  int blocks, threads = 4096;
  cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, work);
  work<<<blocks, threads>>>(x);
}
} // namespace silent
