// Prints h100-attributes.tsv: what the runtime says of each kernel, at the block it is launched with.
// nvcc -arch=sm_90 h100-attributes.cu && ./a.out
#include <cstdio>

template <int N> __device__ __forceinline__ void churn(float *X, int Rounds) {
  float Held[N];
#pragma unroll
  for (int I = 0; I < N; ++I)
    Held[I] = X[I * Rounds + threadIdx.x];
  for (int Round = 0; Round < Rounds; ++Round)
#pragma unroll
    for (int I = 0; I < N; ++I)
      Held[I] += Held[(I + 7) % N] * X[Round];
#pragma unroll
  for (int I = 0; I < N; ++I)
    X[I * Rounds + threadIdx.x] = Held[I];
}

template <int N> __global__ void heavy(float *X, int Rounds) { churn<N>(X, Rounds); }
__global__ void __launch_bounds__(256, 6) spilling(float *X, int Rounds) { churn<48>(X, Rounds); }

__global__ void indexed(float *X, int Count) {
  float Kept[100];
  for (int I = 0; I < Count; ++I)
    Kept[I] = X[I];
  X[0] = Kept[Count / 2];
}

template <int Count> __global__ void tiled(float *X, int At) {
  __shared__ float Tile[Count];
  Tile[threadIdx.x % Count] = X[threadIdx.x];
  __syncthreads();
  X[threadIdx.x] = Tile[At];
}

__global__ void dynamic(float *X, int At) {
  extern __shared__ float Rest[];
  Rest[threadIdx.x] = X[threadIdx.x];
  __syncthreads();
  X[threadIdx.x] = Rest[At];
}

void describe(const char *Name, void (*Kernel)(float *, int), int Block, int Shared) {
  bool Ran = cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess;
  cudaFuncAttributes Is;
  int Blocks = 0;
  cudaFuncGetAttributes(&Is, Kernel);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&Blocks, Kernel, Block, Shared);
  printf("%s\t%d\t%d\t%zu\t%zu\t%d\t%d\n", Name, Block, Is.numRegs, Is.sharedSizeBytes,
         Is.localSizeBytes, Blocks, Ran);
}

#define TRY(Kernel, Block, Shared)                                                                 \
  Kernel<<<1, Block, Shared>>>(X, 1);                                                              \
  describe(#Kernel, Kernel, Block, Shared)

int main() {
  float *X;
  cudaMalloc(&X, 1 << 20);
  puts("kernel\tblock_size\tregisters\tshared_mem_static\tlocal_mem_per_thread\tblocks_per_sm\tran");
  TRY(heavy<16>, 1024, 0);
  TRY(heavy<48>, 256, 0);
  TRY(heavy<48>, 1024, 0);
  TRY(heavy<96>, 384, 0);
  TRY(heavy<96>, 512, 0);
  TRY(heavy<96>, 640, 0);
  TRY(heavy<96>, 1024, 0);
  TRY(spilling, 256, 0);
  TRY(indexed, 128, 0);
  TRY(tiled<100>, 64, 0);
  TRY(tiled<256>, 64, 0);
  TRY(tiled<12288>, 128, 0);
  TRY(dynamic, 128, 20000);
}
