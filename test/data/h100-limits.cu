// Generated launches of one input each. h100-limits.tsv says which inputs an H100 ran.
#include <cuda_runtime.h>

__global__ void k0() {}
void f0(int n) {
  k0<<<dim3(2, (n + 1) / 2), 32>>>();
}
__global__ void k1() {}
void f1(int n) {
  k1<<<dim3(1, 1, n / 8), 64>>>();
}
__global__ void k2() {}
void f2(int n) {
  k2<<<1, 64, n * 36 + 16>>>();
}
__global__ void k3() {
  __shared__ volatile char fixed[1000];
  fixed[threadIdx.x] = fixed[0];
}
void f3(int n) {
  k3<<<1, 32, (n + 3) / 4 * 4 * 2>>>();
}
__global__ void k4() {}
void f4(int n) {
  cudaFuncSetAttribute(k4, cudaFuncAttributeMaxDynamicSharedMemorySize, n * 8 + 0);
  k4<<<1, 32, n * 8 + 0>>>();
}
__global__ void k5() {}
void f5(int n) {
  k5<<<1, dim3((n + 11) / 12, 2)>>>();
}
__global__ void __launch_bounds__(384) k6() {}
void f6(int n) {
  k6<<<dim3(1, n), (n + 31) / 32 * 32>>>();
}
__global__ void k7() {}
void f7(int n) {
  k7<<<dim3(1, ((n + 2) / 3) >> 2), dim3(1, 512 / ((n + 999) / 1000))>>>();
}
__global__ void k8() {}
void f8(int n) {
  k8<<<dim3(2, (n + 31) / 32), 32>>>();
}
__global__ void k9() {}
void f9(int n) {
  k9<<<dim3(1, 1, n / 12), 64>>>();
}
__global__ void k10() {}
void f10(int n) {
  k10<<<1, 64, n * 4 + 0>>>();
}
__global__ void k11() {
  __shared__ volatile char fixed[64];
  fixed[threadIdx.x] = fixed[0];
}
void f11(int n) {
  k11<<<1, 32, (n + 3) / 4 * 4 * 4>>>();
}
__global__ void k12() {}
void f12(int n) {
  cudaFuncSetAttribute(k12, cudaFuncAttributeMaxDynamicSharedMemorySize, n * 2 + 1024);
  k12<<<1, 32, n * 2 + 1024>>>();
}
__global__ void k13() {}
void f13(int n) {
  k13<<<1, dim3((n + 99) / 100, 3)>>>();
}
__global__ void __launch_bounds__(96) k14() {}
void f14(int n) {
  k14<<<dim3(1, n), (n + 31) / 32 * 32>>>();
}
__global__ void k15() {}
void f15(int n) {
  k15<<<dim3(1, ((n + 1) / 2) >> 2), dim3(1, 1024 / ((n + 999) / 1000))>>>();
}
__global__ void k16() {}
void f16(int n) {
  k16<<<dim3(2, (n + 31) / 32), 32>>>();
}
__global__ void k17() {}
void f17(int n) {
  k17<<<dim3(1, 1, n / 12), 64>>>();
}
__global__ void k18() {}
void f18(int n) {
  k18<<<1, 64, n * 12 + 100>>>();
}
__global__ void k19() {
  __shared__ volatile char fixed[1000];
  fixed[threadIdx.x] = fixed[0];
}
void f19(int n) {
  k19<<<1, 32, (n + 3) / 4 * 4 * 12>>>();
}
__global__ void k20() {}
void f20(int n) {
  cudaFuncSetAttribute(k20, cudaFuncAttributeMaxDynamicSharedMemorySize, n * 2 + 0);
  k20<<<1, 32, n * 2 + 0>>>();
}
__global__ void k21() {}
void f21(int n) {
  k21<<<1, dim3((n + 11) / 12, 2)>>>();
}
__global__ void __launch_bounds__(96) k22() {}
void f22(int n) {
  k22<<<dim3(1, n), (n + 31) / 32 * 32>>>();
}
__global__ void k23() {}
void f23(int n) {
  k23<<<dim3(1, ((n + 3) / 4) >> 2), dim3(1, 512 / ((n + 999) / 1000))>>>();
}
