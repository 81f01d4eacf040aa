// Code that asks for the width of a wavefront is judged only where it has that width.
// RUN: %expect %s
// arch: gfx90a,gfx1100
#include <hip/hip_runtime.h>

__global__ void work(float *x) {}
template <int Threads> __global__ void __launch_bounds__(Threads) capped(float *x) {}
int waveSize();
bool isWave32();

void byQuery(float *x) {
  if (waveSize() == 32)
    work<<<64, 96>>>(x);
  else
    work<<<64, 192>>>(x);
}
void byArgument(float *x, int warp_size) {
  if (warp_size == 32)
    work<<<64, 160>>>(x);
}
void byFlag(float *x) {
  if (isWave32())
    work<<<64, 32 * 7>>>(x);
}
void wrongForItsWidth(float *x, int warp_size) {
  if (warp_size == 64)
    work<<<64, 96>>>(x); // expect: warp-multiple warning "64-lane"
}
void refusedForItsWidth(float *x, int warp_size) {
  if (warp_size == 32)
    capped<256><<<64, 512>>>(x); // expect: exceeds-bounds warning "gfx1100"
}
void sizeOfWarpsTile(float *x, int warp_tile, bool warp_tile_64) {
  if (warp_tile == 32 && !warp_tile_64)
    work<<<64, 96>>>(x); // expect: warp-multiple warning "64-lane"
}
void noWidth(float *x, int columns) {
  if (columns == 32)
    work<<<64, 96>>>(x); // expect: warp-multiple warning "64-lane"
}

// The compiler keeps one arm.
__global__ void tileByWidth(float *x) {
  if (warpSize == 64) {
    __shared__ float wide[12000];
    wide[threadIdx.x] = *x;
    *x = wide[1];
  } else {
    __shared__ float narrow[12000];
    narrow[threadIdx.x] = *x;
    *x = narrow[1];
  }
}
void runTile(float *x) { tileByWidth<<<64, 256>>>(x); }
