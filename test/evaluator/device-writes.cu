// Kernels and the runtime write memory that the host then reads.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_90
__global__ void k() {}
__global__ void w(float *) {}

void argumentArray() {
  int n = 2048;
  void *a[] = {&n};
  cudaLaunchKernel((void *)w, 1, 32, a, 0, 0); // launch: block=32
  cudaDeviceSynchronize();
  k<<<1, n>>>(); // expect: block-size error // launch: block=2048
}

void asyncCopy(int *d) {
  int n = 0;
  cudaMemcpyAsync(&n, d, 4, cudaMemcpyDeviceToHost);
  cudaDeviceSynchronize();
  k<<<1, n>>>(); // launch: block=?
}

struct Args { int *count; };
__global__ void counts(Args a) { *a.count = 32; }
void pointerInArgument(int *p) {
  *p = 0;
  counts<<<1, 1>>>(Args{p}); // launch: block=1
  cudaDeviceSynchronize();
  k<<<1, *p>>>(); // launch: block=?
}

__global__ void counts2(int *p) { *p = 32; }
void pointerInArray(int *p) {
  *p = 0;
  void *a[] = {&p};
  cudaLaunchKernel((void *)counts2, 1, 1, a, 0, 0); // launch: block=1
  cudaDeviceSynchronize();
  k<<<1, *p>>>(); // launch: block=?
}
void mappedMemory() {
  int *h, *d;
  cudaHostAlloc(&h, 4, cudaHostAllocMapped);
  cudaHostGetDevicePointer(&d, h, 0);
  *h = 0;
  counts2<<<1, 1>>>(d); // launch: block=1
  cudaDeviceSynchronize();
  k<<<1, *h>>>(); // launch: block=?
}

void replayedGraph(cudaGraphExec_t g, int *p) {
  *p = 0;
  cudaGraphLaunch(g, 0);
  cudaDeviceSynchronize();
  k<<<1, *p>>>(); // launch: block=?
}

__device__ int onDevice = 0;
void fromSymbol() { int n = 0; cudaMemcpyFromSymbol(&n, onDevice, 4); k<<<1, n>>>(); }
// launch: block=?

static __device__ int work = 0;
__global__ void produce() { atomicAdd(&work, 32); }
__global__ void consume() { k<<<1, work>>>(); } // launch: block=?

static void CUDART_CB bump(void *p) { *(int *)p = 256; }
void hostCallback() {
  int n;
  cudaLaunchHostFunc(0, bump, &n);
  n = 0;
  cudaDeviceSynchronize();
  k<<<1, n>>>(); // launch: block=?
}

__global__ void otherThreads(int *n) {
  if (threadIdx.x == 0)
    *n = 0;
  __syncthreads();
  if (threadIdx.x)
    n[0] = 32;
  __syncthreads();
  if (threadIdx.x == 0)
    k<<<1, *n>>>(); // launch: block=?
}
