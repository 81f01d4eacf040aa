// RUN: %expect %s
// arch: sm_90
#include <algorithm>
#include <cuda_runtime.h>

__global__ void work(float *x) {}
__device__ float warpSum(float v) {
  for (int step = 16; step; step /= 2)
    v += __shfl_down_sync(0xffffffff, v, step); // expect: warp-multiple "names all lanes"
  return v;
}
__global__ void reduce(float *x) { *x = warpSum(x[threadIdx.x]); }

namespace fires {
void decimal(float *x) {
  work<<<64, 1000>>>(x); // expect: warp-multiple warning "1000 threads" "24 of 1024 lanes idle"
}
void square(float *x, int n) {
  dim3 block(10, 10);
  work<<<n, block>>>(x); // expect: warp-multiple warning "100 threads" "10 x 10 x 1"
}
void oneThreadPerBlock(float *x, int n) {
  work<<<n, 1>>>(x); // expect: warp-multiple warning "31 of 32 lanes idle"
}
void loneButShuffles(float *x) {
  reduce<<<1, 16>>>(x); // expect: warp-multiple warning "__shfl_down_sync"
}
void lone(float *x) { work<<<1, 8>>>(x); } // expect: warp-multiple remark "8 threads"
void onlyArm(float *x, int rows, int width) {
  if (width <= 16)
    work<<<rows, 16>>>(x); // expect: warp-multiple remark "16 threads"
}
void afterEmptyTest(float *x, int n) {
  if (n < 1)
    return;
  work<<<n, 16>>>(x); // expect: warp-multiple warning "16 threads"
}
} // namespace fires

namespace silent {
__global__ void __block_size__((256, 1, 1)) fixed(float *x) {}
void whole(float *x) {
  work<<<1, 1>>>(x);
  work<<<dim3(), dim3(1, 1, 1)>>>(x);
  work<<<64, dim3(8, 4, 3)>>>(x);
  fixed<<<64, 1>>>(x);
}
void armOfDispatch(float *x, int rows, int width) {
  if (width <= 16)
    work<<<rows, 16>>>(x);
  else
    work<<<rows, 256>>>(x);
}
void armOfSwitch(float *x, int rows, int width) {
  switch (width) {
  case 4: work<<<rows, 4>>>(x); break;
  default: work<<<rows, 64>>>(x); break;
  }
}
void smallOrLarge(float *x, int rows, int width) { work<<<rows, width < 9 ? 8 : 128>>>(x); }
void unknown(float *x, int n) { work<<<1, std::min(n, 1000)>>>(x); }
void roundedUp(float *x) { reduce<<<4, (100 + 31) / 32 * 32>>>(x); }
void oneSideUnknown(float *x, int rows) { work<<<4, dim3(20, rows)>>>(x); }
void powerOfTwoForSize(float *x, int rows, int n) {
  int threads = 1;
  while (threads < n && threads < 256)
    threads *= 2;
  work<<<rows, threads>>>(x);
}
} // namespace silent

namespace deliberate {
__global__ void latency(long long *out) { *out = clock64(); }
void probe(long long *out) {
  latency<<<132, 1>>>(out);   // expect: warp-multiple remark
  latency<<<132, 100>>>(out); // expect: warp-multiple warning
}

template <int Threads> __global__ void scan(float *x) {}
void sweep(float *x) {
  scan<33><<<2, 33>>>(x);   // expect: warp-multiple remark
  scan<59><<<2, 59>>>(x);   // expect: warp-multiple remark
  scan<130><<<2, 130>>>(x); // expect: warp-multiple remark
  scan<611><<<2, 611>>>(x); // expect: warp-multiple remark
  scan<64><<<2, 70>>>(x);   // expect: warp-multiple warning
}
} // namespace deliberate
