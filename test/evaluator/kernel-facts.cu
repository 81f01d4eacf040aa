// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_90
// nvcc 13.0 gave these bounds and sizes, as `-Xptxas -v` and the PTX show.
template <int N> __global__ void __launch_bounds__(128) special(float *x) { x[0] = N; }
template <> __global__ void special<1>(float *x) { x[0] = 5; }
template <> __global__ void __launch_bounds__(512) special<2>(float *x) { x[0] = 6; }

void inheritsItsBounds(float *x) {
  special<1><<<1, 256>>>(x); // expect: exceeds-bounds error // launch: kernel=special<1> block=256
}
void hasItsOwnBounds(float *x) { special<2><<<1, 256>>>(x); } // launch: kernel=special<2> block=256

template <int Width> __global__ void onlyWhenNarrow(float *x) {
  if (Width > 1) {
    x[0] = 0;
    return;
  }
  __shared__ float tile[8192];
  tile[threadIdx.x] = x[0];
  __syncthreads();
  x[1] = tile[blockIdx.x];
}
void leavesBeforeTheTile(float *x) { onlyWhenNarrow<2><<<1, 32, 32768>>>(x); }
// launch: kernel=onlyWhenNarrow<2> block=32 shared=32768
void reachesTheTile(float *x) {
  onlyWhenNarrow<1><<<1, 32, 32768>>>(x); // expect: shared-memory error
  // launch: kernel=onlyWhenNarrow<1> block=32 shared=32768
}
