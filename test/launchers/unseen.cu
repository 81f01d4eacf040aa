// A kernel that is handed to code out of sight counts as a launch, and gets the row that teaches it.
// RUN: %expect %s
// RUN: %launchlint %s --arch=sm_80 2>&1 | FileCheck %s
// CHECK: 6 launches
// arch: sm_80
#include "house/launch.h"

__global__ void k(float *) {}
template <int N> __global__ void tiled(float *) {}
void declared(cudaStream_t, const void *, dim3, dim3);
template <class Kernel> void forward(Kernel kernel, float *x) { house::submit(kernel, 1, 32, x); }

void launches(float *x, house::Queue &queue) {
  house::enqueue(k, house::Shape{132, 2048}, x);
  // expect: not-analysed remark "'k' is handed to 'house::enqueue'" "{kernel: 0, grid: POSITION"
  auto chosen = tiled<4>;
  house::go(&queue, chosen, 8, 256, x);
  // expect: not-analysed remark "'house::go: {kernel: 1, grid: 2, block: 3}' under 'launchers:'"
  queue.push(tiled<8>, dim3(1), dim3(32)); // expect: not-analysed "'push: {kernel: 0, grid: 1"
  declared(0, (const void *)k, 1, 32);     // expect: not-analysed "'declared: {kernel: 1, grid: 2"
  forward(k, x);                           // expect: not-analysed "'house::submit: {kernel: 0"
}

template <class Kernel> void ignores(Kernel, int, int) {}
void launchesNothing(int *blocks) {
  cudaFuncAttributes attributes;
  cudaFuncGetAttributes(&attributes, k);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, k, 256, 0);
  house::optIn(k, 65536);
  house::queryOccupancy(k, 256, 0);
  printf("%p %d", (void *)k, 1);
  ignores(k, 1, 2);
}

void onlySizes(int n, Device device) { GetGpuLaunchConfig(n, device, k, 0, 0); }
void onlyNamedLikeSizing() { launchConfigured(k, 1, 32); } // expect: not-analysed
