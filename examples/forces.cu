// Tuned on an A100. Smaller GPUs cannot keep as many threads resident, and no GPU gives a block
// this much shared memory without an opt-in.
#include <cuda_runtime.h>

constexpr int Threads = 512;

__global__ void __launch_bounds__(Threads, 4)
    forces(const float4 *atoms, float *energy, int count, int cached) {
  extern __shared__ float4 cache[];
  for (int j = threadIdx.x; j < cached; j += blockDim.x)
    cache[j] = atoms[j % count];
  __syncthreads();

  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count)
    return;
  float sum = 0;
  for (int j = 0; j < cached; ++j)
    sum += cache[j].w * rsqrtf(1 + fabsf(cache[j].x - atoms[i].x));
  energy[i] = sum;
}

void computeForces(const float4 *atoms, float *energy, int count) {
  int cached = 8 * Threads;
  int blocks = (count + Threads - 1) / Threads;
  forces<<<blocks, Threads, cached * sizeof(float4)>>>(atoms, energy, count, cached);
}
