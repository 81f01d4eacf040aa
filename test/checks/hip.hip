// RUN: %expect %s
// The checks on AMD targets, where their rules differ.
// arch: gfx90a,gfx1100
#include <hip/hip_runtime.h>

__global__ void work(float *x) {}
__global__ void __launch_bounds__(256) capped(float *x) {}
#ifdef __GFX9__
constexpr int Lanes = 64;
#else
constexpr int Lanes = 32;
#endif

namespace fires {
__global__ void __launch_bounds__(64, 12) countsBlocks() {}
// expect: bounds-min-blocks warning "12 waves per execution unit" "8 on gfx90a"
__global__ void perWave(float *x) { // expect: shared-memory error "131072 bytes" "65536 on gfx1100"
  __shared__ float tile[1024 / Lanes][1024];
  tile[0][threadIdx.x] = *x;
  *x = tile[1][0];
}
void run(float *x, int n, hipStream_t stream) {
  hipLaunchKernelGGL(work, dim3(1), dim3(64, 32), 0, 0, x); // expect: block-size error "2048"
  hipLaunchKernelGGL(capped, 1, 512, 0, stream, x);         // expect: exceeds-bounds error "512"
  work<<<1 << 22, 1024>>>(x);   // expect: grid-size error "4294967296 threads"
  work<<<n, 96>>>(x);           // expect: warp-multiple warning "64-lane wavefront" "gfx90a"
  work<<<n, 64, 65537>>>(x);    // expect: shared-memory error "65537" "65536 on every target"
  work<<<n, 4 * Lanes>>>(x);    // expect: arch-dependent warning "128 on the host" "256 on gfx90a"
  hipLaunchKernelGGL(work, 256, (n + 255) / 256, 0, 0, x); // expect: swapped-arguments warning
  hipLaunchKernelGGL(work, (n, 4), 64, 0, 0, x);           // expect: comma-dimension warning
}
} // namespace fires

namespace silent {
__global__ void __launch_bounds__(1024, 8) countsWaves() {}
void run(float *x, int n) {
  work<<<(1 << 22) - 1, 1024>>>(x);
  work<<<n, dim3(1, 1, 256)>>>(x);
  work<<<n, 64, 65536>>>(x);
  hipDeviceProp_t prop;
  hipGetDeviceProperties(&prop, 0);
  work<<<n, 3 * prop.warpSize>>>(x);
  if (prop.warpSize == 32)
    work<<<n, 96>>>(x);
}
} // namespace silent

__global__ __attribute__((noinline, amdgpu_flat_work_group_size(64, 128), used)) void flat() {}
void flatGroupSize() {
  flat<<<1, 128>>>();
  flat<<<1, 256>>>(); // expect: exceeds-bounds error "the 128 that 'flat' allows"
}

// The host asks the runtime for what device code takes from a macro.
__host__ __device__ inline int lanesInUse() {
#ifdef __HIP_DEVICE_COMPILE__
  return Lanes;
#else
  hipDeviceProp_t device;
  hipGetDeviceProperties(&device, 0);
  return device.warpSize;
#endif
}
template <int Waves> __global__ void waves() {}
#define LAUNCH(count) waves<count><<<1, count * lanesInUse()>>>()
#define DISPATCH() if (isSmall) LAUNCH(2); else if (lanesInUse() == 32) LAUNCH(8); else LAUNCH(4)
void sameEitherWay(bool isSmall) { DISPATCH(); }

int generation();
void byWaveWidth(float *x) {
  if (generation() == 9)
    work<<<64, 64>>>(x);
  else
    work<<<64, 32>>>(x); // expect: warp-multiple remark "64-lane"
}

bool isGfx11();
void byModel(float *x) {
  if (isGfx11())
    work<<<64, 32>>>(x); // expect: warp-multiple remark "64-lane"
}

__global__ __attribute__((__amdgpu_flat_work_group_size__(64, 128))) void reserved() {}
void reservedSpelling() { reserved<<<1, 256>>>(); } // expect: exceeds-bounds error "the 128"
