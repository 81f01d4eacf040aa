#include <algorithm>

#if __CUDA_ARCH__ >= 900
#define MIN_BLOCKS 4
#else
#define MIN_BLOCKS 2
#endif

__global__ void __launch_bounds__(512, MIN_BLOCKS) blur(float *Image) {
  __shared__ float Tile[1024];
  Tile[threadIdx.x] = Image[threadIdx.x];
  __syncthreads();
  Image[threadIdx.x] = Tile[1023 - threadIdx.x];
}

template <int Tile> __global__ void gemm(float *) {}
__global__ void scale(float *) {}

#define LAUNCH(Threads) scale<<<1, Threads>>>(Data)

void run(float *Data, int N) {
  blur<<<dim3(4, 4), dim3(32, 4)>>>(Data);
  cudaFuncSetCacheConfig(gemm<64>, cudaFuncCachePreferL1);
  gemm<64><<<264, 64, 2048>>>(Data);
  gemm<128><<<264, 128>>>(Data);
  scale<<<1, std::max(1, std::min(N, 256))>>>(Data);
  scale<<<N, N>>>(Data);
  LAUNCH(2048);
}
