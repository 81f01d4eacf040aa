// RUN: %expect %s
// arch: sm_80,sm_90
#include <algorithm>
#include <cuda_runtime.h>

__global__ void __launch_bounds__(256) capped(float *x) {}
__global__ void __launch_bounds__(512) roomy(float *x) {}
template <int Warps> __global__ void __launch_bounds__(Warps * 32) byWarps(float *x) {}
#if __CUDA_ARCH__ >= 900
#define MOST_THREADS 512
#else
#define MOST_THREADS 128
#endif
__global__ void __launch_bounds__(MOST_THREADS) perArch(float *x) {}

namespace fires {
__global__ void __launch_bounds__(128) declared(float *x); // expect: exceeds-bounds "bound declared"
void allDimensions(float *x) {
  declared<<<1, dim3(16, 4, 4)>>>(x);
  // expect: exceeds-bounds error "256 threads" "the 128 that" "16 x 4 x 4"
}
void producerWarpForgotten(float *x) {
  auto kernel = byWarps<4>;
  kernel<<<1, (4 + 1) * 32>>>(x); // expect: exceeds-bounds error "160 threads" "byWarps<4>"
}
template <class Kernel, class... Args> void launch(Kernel kernel, int threads, Args... args) {
  kernel<<<1, threads>>>(args...); // expect: exceeds-bounds error "512 threads" "'capped'"
}
void wrapped(float *x) {
  launch(roomy, 512, x);
  launch(capped, 512, x); // expect: exceeds-bounds
}
void oneTarget(float *x) {
  perArch<<<1, 256>>>(x); // expect: exceeds-bounds error "the 128 that" "sm_80"
}
void clampedToHardware(float *x, int n) {
  capped<<<1, std::min(n, 1024)>>>(x); // expect: exceeds-bounds warning "n = 257"
}
__global__ void parent(float *x) {
  capped<<<1, 288>>>(x); // expect: exceeds-bounds error "288 threads"
}
} // namespace fires

namespace silent {
__global__ void __launch_bounds__(0) unbounded(float *x) {}
void fits(float *x) {
  capped<<<1, dim3(8, 8, 4)>>>(x);
  capped<<<1, 64>>>(x);
  unbounded<<<1, 1024>>>(x);
}
void chosenTogether(float *x, bool large) { (large ? roomy : capped)<<<1, large ? 512 : 256>>>(x); }
void table(float *x, int which) {
  struct { void (*kernel)(float *); int threads; } plans[] = {{capped, 256}, {roomy, 512}};
  plans[which].kernel<<<1, plans[which].threads>>>(x);
}
void byDevice(float *x) {
  cudaDeviceProp prop;
  cudaGetDeviceProperties(&prop, 0);
  perArch<<<1, prop.major >= 9 ? 512 : 128>>>(x);
}
void askedOfKernel(float *x) {
  cudaFuncAttributes attributes;
  cudaFuncGetAttributes(&attributes, capped);
  capped<<<1, std::min(1024, attributes.maxThreadsPerBlock)>>>(x);
}
__global__ void __launch_bounds__(64) overloaded(int *x) {}
__global__ void __launch_bounds__(512) overloaded(float *x) {}
void picksOverload(float *x) { overloaded<<<1, 512>>>(x); }
template <class T> __global__ void __launch_bounds__(64) special(T *x) {}
template <> __global__ void __launch_bounds__(512) special<float>(float *x) {}
void picksSpecialisation(float *x) { special<<<1, 512>>>(x); }
} // namespace silent
