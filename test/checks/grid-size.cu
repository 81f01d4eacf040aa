// RUN: %expect %s
// arch: sm_90
#include <algorithm>
#include <climits>
#include <cuda_runtime.h>
#include <stdexcept>

__global__ void work(float *x) {}
constexpr int divUp(int a, int b) { return (a + b - 1) / b; }

namespace fires {
void rows(float *x) {
  work<<<dim3(1, divUp(1 << 20, 16)), 256>>>(x);
  // expect: grid-size error "grid.y is 65536" "65535 on sm_90"
}
void negative(float *x) {
  int interior = 2 - 4;
  work<<<interior, 256>>>(x); // expect: grid-size error "-2 converted to unsigned"
}
void configured(float *x) {
  cudaLaunchConfig_t config = {};
  config.gridDim = {1, 1, 70000};
  config.blockDim = 128;
  cudaLaunchKernelEx(&config, work, x); // expect: grid-size error "grid.z is 70000"
}
void graph(cudaGraph_t graph) {
  cudaKernelNodeParams node = {};
  node.func = (void *)work;
  node.gridDim = dim3(8, 100000);
  node.blockDim = dim3(64);
  cudaGraphNode_t made;
  cudaGraphAddKernelNode(&made, graph, nullptr, 0, &node); // expect: grid-size error "100000"
}
void guardsAdmitIt(float *x, int batch, int heads) {
  if (batch > 1024 || heads > 64)
    throw std::invalid_argument("too large");
  work<<<dim3(1, batch * heads), 128>>>(x);
  // expect: grid-size warning "batch = 1024" "heads = 64" "grid.y is 65536"
}
void clampOffByOne(float *x, unsigned slices) {
  work<<<dim3(1, 1, std::min(slices, 1u << 16)), 128>>>(x); // expect: grid-size warning "65536"
}
} // namespace fires

namespace silent {
void atLimits(float *x) { work<<<dim3(INT_MAX, 65535, 65535), 32>>>(x); }
void uncapped(float *x, int rows) { work<<<dim3(1, rows / 32 + 1), 32>>>(x); }
void fitsAnInt(float *x, long long rows) {
  if (rows <= INT_MAX)
    work<<<dim3(1, rows / 32 + 1), 32>>>(x);
}
void inChunks(float *x, int rows) {
  for (int first = 0; first < rows; first += 65535)
    work<<<dim3(1, std::min(rows - first, 65535)), 32>>>(x);
}
void folded(float *x) {
  dim3 grid(1, 200000);
  while (grid.y > 65535)
    grid.x *= 2, grid.y = divUp(grid.y, 2);
  work<<<grid, 32>>>(x);
}
void minusOneMeansDefault(float *x, int blocks = -1) {
  work<<<blocks < 0 ? 128 : blocks, 32>>>(x);
}
void usesDefault(float *x) { minusOneMeansDefault(x); }
void placeholder(float *x, int mode) {
  int blocks = -1;
  switch (mode) {
  case 0: blocks = 64; break;
  case 1: blocks = 128; break;
  }
  work<<<blocks, 32>>>(x); // expect: grid-size remark "may never be taken"
}
void remainder(float *x, int rows) { work<<<dim3(1, rows % 65535 + 1), 32>>>(x); }
} // namespace silent
