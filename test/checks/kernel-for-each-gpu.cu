// The host picks the block for the GPU in use, and the kernel sizes its array for its own.
// RUN: %expect %s
// arch: sm_86
#if __CUDA_ARCH__ >= 900
constexpr int Rows = 256;
#else
constexpr int Rows = 64;
#endif

__global__ void staged(float *x) {
  __shared__ float tile[Rows];
  tile[threadIdx.x] = *x;
  *x = tile[0];
}

void byGpu(float *x, int cc) { staged<<<1, cc >= 900 ? 256 : 64>>>(x); }
void bySize(float *x, int n) {
  staged<<<1, n >= 900 ? 256 : 64>>>(x); // expect: block-mismatch warning "'tile'"
}
