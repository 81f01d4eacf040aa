// RUN: %expect %s
// arch: sm_90
#include <algorithm>
#include <cuda_runtime.h>

__global__ void work(float *x) {}

namespace fires {
void unusedAsZero(float *x) {
  work<<<dim3(64, 64, 0), 256>>>(x); // expect: zero-dimension error "grid.z is 0"
}
template <int Rows> void perTile(float *x) {
  work<<<Rows / 128, 128>>>(x); // expect: zero-dimension error "grid.x is 0"
}
void instantiates(float *x) {
  perTile<4096>(x);
  perTile<96>(x); // expect: zero-dimension
}
void blockNeverSet(float *x) {
  cudaLaunchConfig_t config = {0};
  config.gridDim = 16;
  config.blockDim.x = 0;
  cudaLaunchKernelEx(&config, work, x); // expect: zero-dimension error "block.x is 0"
}
void quotient(float *x, int width) {
  if (width > 512)
    return;
  work<<<1, dim3(width, 256 / width)>>>(x);
  // expect: zero-dimension warning "width = 257" "block.y is 0"
}
void truncatedFloat(float *x) {
  float share = 0.25f;
  work<<<int(share * 3), 64>>>(x); // expect: zero-dimension error
}
} // namespace fires

namespace silent {
void emptyInput(float *x, int n) { work<<<(n + 255) / 256, 256>>>(x); }
void assumedMultiple(float *x, int n) { work<<<n / 256, 256>>>(x); }
void atLeastOne(float *x) { work<<<std::max(100 / 256, 1), 256>>>(x); }
void counted(float *x, const bool *live, int n) {
  int blocks = 0;
  for (int i = 0; i < n; ++i)
    blocks += live[i];
  work<<<blocks, 256>>>(x);
}
void chosen(float *x, int kind) {
  int threads = 0;
  if (kind == 1)
    threads = 128;
  else if (kind == 2)
    threads = 256;
  work<<<1, threads>>>(x); // expect: zero-dimension remark "may never be taken"
}
void tailOnlyIfAny(float *x) {
  const int n = 1024, tail = n % 256;
  if (tail)
    work<<<tail, 32>>>(x);
}
void queried(float *x) {
  int processors = 0, perProcessor = 0;
  cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&perProcessor, work, 256, 0);
  work<<<processors * perProcessor, 256>>>(x);
}
void copiedBack(float *x, const int *counter) {
  int live = 0;
  cudaMemcpy(&live, counter, sizeof live, cudaMemcpyDeviceToHost);
  work<<<live, 256>>>(x);
}
struct Solver {
  int blocks = 0;
  void resize(int n) { blocks = (n + 255) / 256; }
  void step(float *x) { work<<<blocks, 256>>>(x); }
};
static int tiles;
void prepare(int n) { tiles = n; }
void fromGlobal(float *x) { work<<<tiles, 256>>>(x); }
} // namespace silent
