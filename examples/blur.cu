// A box blur whose tile grew, while the kernel's bounds stayed as they were.
#include <cuda_runtime.h>

constexpr int TileWidth = 32;
constexpr int TileHeight = 16;

__global__ void __launch_bounds__(256) blur(const float *in, float *out, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1)
    return;
  float sum = 0;
  for (int dy = -1; dy <= 1; ++dy)
    for (int dx = -1; dx <= 1; ++dx)
      sum += in[(y + dy) * width + x + dx];
  out[y * width + x] = sum / 9;
}

static int ceilDiv(int a, int b) { return (a + b - 1) / b; }

void blurImage(const float *in, float *out, int width, int height) {
  dim3 block(TileWidth, TileHeight);
  dim3 grid(ceilDiv(width, block.x), ceilDiv(height, block.y));
  blur<<<grid, block>>>(in, out, width, height);
}
