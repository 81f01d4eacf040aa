// Kernels and the runtime write memory that the host then reads.
// RUN: %expect %s
// arch: sm_90
__global__ void k() {}
__global__ void w(float *) {}

void argumentArray() {
  int n = 2048;
  void *a[] = {&n};
  cudaLaunchKernel((void *)w, 1, 32, a, 0, 0);
  cudaDeviceSynchronize();
  k<<<1, n>>>(); // expect: block-size error
}

void asyncCopy(int *d) {
  int n = 0;
  cudaMemcpyAsync(&n, d, 4, cudaMemcpyDeviceToHost);
  cudaDeviceSynchronize();
  k<<<1, n>>>();
}

__device__ int onDevice = 0;
void fromSymbol() { int n = 0; cudaMemcpyFromSymbol(&n, onDevice, 4); k<<<1, n>>>(); }

static __device__ int work = 0;
__global__ void produce() { atomicAdd(&work, 32); }
__global__ void consume() { k<<<1, work>>>(); }
