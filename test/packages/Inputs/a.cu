#include <algorithm>
#include <cstdint>
#include <cuda_runtime.h>

__global__ void __launch_bounds__(256) scale(float *values) {}

void run(float *values) {
  const std::uint32_t threads = std::min(1024, 512);
  // CHECK: a.cu:[[#@LINE+1]]:{{[0-9]+}}: error: block of 512 threads {{.*}} [launch-exceeds-bounds]
  scale<<<1, threads>>>(values);
}
