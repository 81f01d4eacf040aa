// RUN: %expect %s
// arch: sm_75,sm_90
#include <cuda_runtime.h>

__global__ void work(float *x) {}

#if __CUDA_ARCH__ >= 800
#define TILE 256
#else
#define TILE 128
#endif
__host__ __device__ constexpr int stages() {
#ifdef __CUDA_ARCH__
  return 4;
#else
  return 2;
#endif
}
struct Policy {
  static constexpr int Rows = TILE / 32;
};

namespace fires {
void macro(float *x) {
  work<<<1, TILE>>>(x); // expect: arch-dependent warning "128 on the host" "256 on sm_90"
}
void member(float *x) {
  dim3 block(32, Policy::Rows);
  cudaLaunchKernel((void *)work, 1, block, nullptr, 0, 0);
  // expect: arch-dependent warning "block.y is 4" "8 on sm_90"
}
void grid(float *x, int n) {
  work<<<(n + TILE - 1) / TILE, 64>>>(x); // expect: arch-dependent warning "grid.x is computed from"
}
void shared(float *x) {
  work<<<1, 64, stages() * 1024>>>(x); // expect: arch-dependent warning "shared size is 2048" "4096"
}
template <int Threads> __global__ void sized(float *x) {}
void templateArgument(float *x) {
  sized<TILE><<<1, TILE>>>(x); // expect: arch-dependent warning "128 on the host"
}
} // namespace fires

namespace silent {
#if __CUDA_ARCH__ >= 800
constexpr int Unroll = 8, Threads = 128;
#else
constexpr int Unroll = 4, Threads = 128;
#endif
__global__ void __launch_bounds__(TILE) unrolled(float *x) { x[Unroll] = 0; }
void sameEverywhere(float *x) { unrolled<<<1, Threads>>>(x); }
void asThreshold(float *x, int n) { work<<<1, n > TILE ? 512 : 64>>>(x); }
__global__ void counted(float *x, int n) {}
void asItems(float *x, int n) { counted<<<(n * TILE + 63) / 64, 64>>>(x, n * TILE); }
void forTheHost(float *x, float *copy) {
  cudaMemcpy(x, copy, TILE * sizeof(float), cudaMemcpyHostToDevice);
  work<<<1, 64>>>(x);
}
void byProperties(float *x) {
  cudaDeviceProp prop;
  cudaGetDeviceProperties(&prop, 0);
  work<<<1, prop.major >= 8 ? 256 : 128>>>(x);
}
__global__ void parent(float *x) { work<<<1, TILE>>>(x); }
__host__ __device__ int smaller(int a, int b) {
#ifdef __CUDA_ARCH__
  return min(a, b);
#else
  return b < a ? b : a;
#endif
}
void sameByOtherMeans(float *x, int n) { work<<<smaller(n, 4096), 128>>>(x); }
__host__ __device__ int divUp(int a, int b) {
#ifdef __CUDA_ARCH__
  return (a + (b - 1)) / b;
#else
  return (a + b - 1) / b;
#endif
}
void sameByOtherFormula(float *x, int n) { work<<<divUp(n, 128), 128>>>(x); }
} // namespace silent
