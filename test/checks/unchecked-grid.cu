// RUN: %expect %s
// arch: sm_90
// args: --checks=unchecked-grid
#include <algorithm>
#include <cuda_runtime.h>
#include <vector>

__global__ void work() {}

namespace fires {
void rows(int width, int height) {
  dim3 block(32, 8), grid((width + 31) / 32, (height + block.y - 1) / block.y);
  work<<<grid, block>>>(); // expect: unchecked-grid warning "height = 524281" "grid.y is 65536"
}
void batch(const std::vector<float *> &images) {
  cudaLaunchKernel((void *)work, dim3(4, 4, images.size()), 64, nullptr, 0, 0);
  // expect: unchecked-grid warning "grid.z is 65536"
}
void wrongOneCapped(int rows, int planes) {
  work<<<dim3(1, std::min(rows, 65535), planes), 64>>>();
  // expect: unchecked-grid warning "planes = 65536"
}
} // namespace fires

namespace silent {
void inX(long long n) { work<<<(n + 255) / 256, 256>>>(); }
void clamped(int rows) { work<<<dim3(1, std::min(rows, 65535)), 64>>>(); }
void narrowType(unsigned short rows) { work<<<dim3(1, rows), 64>>>(); }
void askedOfDevice(int rows) {
  cudaDeviceProp prop;
  cudaGetDeviceProperties(&prop, 0);
  if (rows <= prop.maxGridSize[1])
    work<<<dim3(1, rows), 64>>>();
}
static void launch(int rows) { work<<<dim3(1, rows), 64>>>(); }
void onlyCaller() { launch(1080); }
} // namespace silent
