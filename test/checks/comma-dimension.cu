// RUN: %expect %s
// arch: sm_90
#include <cuda_runtime.h>

__global__ void work(float *x) {}

namespace fires {
void atLaunch(float *x, int rows) {
  work<<<(rows, 4), 32>>>(x); // expect: comma-dimension warning "2 values" "the grid"
}
void assigned(float *x) {
  dim3 block;
  block = (2, 4, 32); // expect: comma-dimension warning "3 values" "the block"
  cudaLaunchKernel((void *)work, 1, block, nullptr, 0, 0); // expect: comma-dimension "launched here"
}
void doubled(float *x) {
  dim3 block((8, 32)); // expect: comma-dimension warning
  work<<<1, block>>>(x);
}
void inConfiguration(float *x, int columns, int rows) {
  cudaLaunchConfig_t config = {};
  config.gridDim = (columns / 32, rows); // expect: comma-dimension warning
  config.blockDim = 32;
  cudaLaunchKernelEx(&config, work, x);
}
#define TILE (8, 32)
void inMacro(float *x) { work<<<1, TILE>>>(x); } // expect: comma-dimension warning
static dim3 shape(int columns, int rows) { return (columns, rows); } // expect: comma-dimension warning
void returned(float *x, int n) { work<<<shape(n, n), 32>>>(x); }
struct Plan {
  dim3 block = (16, 32); // expect: comma-dimension warning
};
void member(float *x) { work<<<1, Plan().block>>>(x); }
int divUp(int a, int b);
void ofCalls(float *x, int width, int height) {
  dim3 grid = (divUp(width, 8), divUp(height, 8)); // expect: comma-dimension warning
  work<<<grid, 64>>>(x);
}
} // namespace fires

namespace silent {
void constructed(float *x) {
  dim3 block(8, 32), grid = {4, 4};
  work<<<grid, block>>>(x);
  work<<<(dim3(4, 4)), (128)>>>(x);
}
void trace(const char *);
void forItsEffect(float *x, int *launches) {
  work<<<(trace("work"), 4), 32>>>(x);
  work<<<(++*launches, 4), 32>>>(x);
}
void discarded(float *x, int unused) { work<<<((void)unused, 4), 32>>>(x); }
} // namespace silent
