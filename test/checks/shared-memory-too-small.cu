// RUN: %expect %s
// arch: sm_90
#include <cuda_runtime.h>

template <class T> struct Dynamic {
  __device__ operator T *() {
    extern __shared__ int bytes[];
    return (T *)bytes;
  }
};
template <class T> __global__ void perThread(T *x) {
  T *slots = Dynamic<T>();
  slots[threadIdx.x] = x[threadIdx.x];
}
__device__ void put(float *to, float value) { to[threadIdx.x] = value; }
__global__ void carved(float *x) {
  extern __shared__ float keys[];
  put(keys, *x);
  put(keys + blockDim.x, *x);
}
__global__ void histogram(int *x, int bins) {
  extern __shared__ int counts[];
  for (int i = threadIdx.x; i < bins; i += blockDim.x)
    counts[i] = 0;
}
template <bool Staged> __global__ void either(float *x) {
  extern __shared__ float tile[];
  if (Staged)
    tile[threadIdx.x] = *x;
}
__global__ void byFlag(float *x, bool staged) {
  extern __shared__ float tile[];
  float *buffer = staged ? tile : x;
  buffer[threadIdx.x] = 0;
}
__global__ void perWarp(float *x) {
  extern __shared__ float sums[];
  if (threadIdx.x % 32 == 0)
    sums[threadIdx.x / 32] = *x;
}

namespace fires {
void forgotten(float *x, cudaStream_t stream) {
  perThread<<<8, 256, 0, stream>>>(x); // expect: shared-memory-too-small warning "0 bytes"
}
void elementsForBytes(float *x, int threads) {
  perThread<<<8, threads, threads>>>(x); // expect: shared-memory-too-small warning
}
void wrongType(double *x) {
  perThread<<<8, 128, 128 * sizeof(float)>>>(x);
  // expect: shared-memory-too-small warning "gives it 512"
}
void secondArray(float *x) {
  void *args[] = {&x};
  cudaLaunchKernel((void *)carved, 8, 64, args, 64 * sizeof(float), 0);
  // expect: shared-memory-too-small warning "gives it 256"
}
void inLoop(int *x, int bins) {
  histogram<<<8, 128>>>(x, bins); // expect: shared-memory-too-small warning "0 bytes"
}
void loopPastEnd(int *x) {
  histogram<<<8, 128, 256>>>(x, 256); // expect: shared-memory-too-small warning "gives it 256"
}
void staged(float *x) {
  either<true><<<8, 128>>>(x); // expect: shared-memory-too-small warning "either<true>"
}
struct Tiles { float a[64], b[64]; };
__global__ void asStruct(float *x) {
  extern __shared__ char raw[];
  reinterpret_cast<Tiles *>(raw)->b[threadIdx.x] = *x;
}
void firstMemberOnly(float *x) {
  asStruct<<<8, 64, sizeof(Tiles::a)>>>(x); // expect: shared-memory-too-small warning "gives it 256"
}
__global__ void tally(int *x) {
  extern __shared__ int counts[];
  atomicAdd(&counts[x[threadIdx.x]], 1);
}
void onlyAtomics(int *x) { tally<<<8, 64>>>(x); } // expect: shared-memory-too-small warning "0 bytes"
void elementsInLoop(int *x, int bins) {
  histogram<<<8, 128, bins>>>(x, bins); // expect: shared-memory-too-small warning
}
} // namespace fires

namespace silent {
void enough(float *x, int *counts, int threads) {
  perThread<<<8, threads, threads * sizeof(float)>>>(x);
  carved<<<8, 64, 2 * 64 * sizeof(float)>>>(x);
  histogram<<<8, 1024, 10 * sizeof(int)>>>(counts, 10);
  perWarp<<<8, 256, 8 * sizeof(float)>>>(x);
}
void wholeWarpsAssumed(float *x, int threads) {
  perWarp<<<8, threads, threads / 32 * sizeof(float)>>>(x);
}
void notReached(float *x, int *counts) {
  either<false><<<8, 128>>>(x);
  byFlag<<<8, 128>>>(x, false);
  histogram<<<8, 128>>>(counts, 0);
}
void sizedWithFlag(float *x, bool staged) { byFlag<<<8, 128, staged ? 512 : 0>>>(x, staged); }
void unknownSize(float *x, size_t bytes) { perThread<<<8, 128, bytes>>>(x); }
struct Options { int staged; };
__global__ void byMember(float *x, Options options) {
  extern __shared__ float tile[];
  if (options.staged)
    tile[threadIdx.x] = *x;
}
void memberIsOff(float *x) { byMember<<<8, 128>>>(x, Options{0}); }
__global__ void byPointer(float *x, const float *bias) {
  extern __shared__ float tile[];
  if (bias && threadIdx.x < 32)
    tile[threadIdx.x] = bias[threadIdx.x];
}
void pointerIsNull(float *x) { byPointer<<<8, 128>>>(x, nullptr); }
__global__ void acrossWarps(float *x) {
  extern __shared__ float sums[];
  if (blockDim.x > 32)
    sums[threadIdx.x / 32] = *x;
}
void oneWarp(float *x) { acrossWarps<<<8, 32>>>(x); }
__global__ void upToCount(float *x, Options options) {
  extern __shared__ float tile[];
  if (threadIdx.x < options.staged)
    tile[threadIdx.x] = *x;
}
} // namespace silent

#include <cooperative_groups.h>
__global__ void byRank(double *x) {
  extern __shared__ double ranked[];
  ranked[cooperative_groups::this_thread_block().thread_rank()] = *x;
}
void ranks(double *x) {
  byRank<<<8, dim3(32, 4), 128 * sizeof(double)>>>(x);
  byRank<<<8, dim3(32, 4), 128 * sizeof(float)>>>(x); // expect: shared-memory-too-small "1024"
}

__global__ void scalePerGroup(float *x, int n) {
  extern __shared__ float scales[];
  if (threadIdx.x * 16 < n)
    scales[threadIdx.x * 16 / 128] = x[0];
}
void wholeGroups(float *x, int n) { scalePerGroup<<<1, 256, n / 128 * sizeof(float)>>>(x, n); }

namespace dispatched {
template <int Threads> __global__ void fold(float *x) {
  extern __shared__ float partial[];
  partial[threadIdx.x] = x[threadIdx.x];
  if (threadIdx.x < 32)
    partial[threadIdx.x] += partial[threadIdx.x + (Threads > 32 ? 32 : Threads / 2)];
}
void run(float *x, int n, int most, bool padded) {
  int threads = n > most ? most : n / 2;
  size_t bytes = threads * sizeof(float);
  switch (threads) {
  case 64: fold<64><<<1, threads, bytes>>>(x); break;
  case 32: fold<32><<<1, threads, bytes>>>(x); break; // expect: shared-memory-too-small "gives it 128"
  case 16: fold<16><<<1, threads, bytes>>>(x); break; // expect: shared-memory-too-small "the same size"
  default: fold<32><<<1, 32, 2 * 32 * sizeof(float)>>>(x);
  }
}
int pickThreads();
void pickedOutOfSight(float *x) {
  int threads = pickThreads();
  if (threads == 32)
    fold<32><<<1, threads, threads * 4>>>(x); // expect: shared-memory-too-small "assuming"
  else if (threads == 16)
    fold<32><<<1, threads, threads * 4>>>(x);
}
} // namespace dispatched

namespace no_bytes_on_one_path {
struct View {
  int routes;
};
struct Solution {
  int routes;
  View view() const;
};
bool optIn(size_t bytes);
__global__ void clear(View view) {
  extern __shared__ int best[];
  for (int i = threadIdx.x; i < view.routes; i += blockDim.x)
    best[i] = 0;
}
void emptyInput(const Solution &solution, View view) {
  size_t bytes = solution.routes * sizeof(int);
  if (bytes != 0 && !optIn(bytes))
    return;
  clear<<<8, 256, bytes>>>(solution.view());
  clear<<<8, 256, bytes>>>(view);
}
void chosen(const Solution &solution, bool staged) {
  clear<<<8, 256, staged ? 4096 : 0>>>(solution.view());
}
void chosenWrongly(bool staged) {
  clear<<<8, 256, staged ? 4096 : 0>>>(View{64}); // expect: shared-memory-too-small "0 bytes"
}
void forgotten(const Solution &solution) {
  clear<<<8, 256>>>(solution.view()); // expect: shared-memory-too-small "0 bytes"
}
void emptyByGetter(const Solution &solution) {
  if (solution.view().routes <= 0)
    clear<<<8, 256>>>(solution.view());
}
} // namespace no_bytes_on_one_path

namespace bound_is_not_followed {
struct Options {
  int staged[2];
};
__global__ void stage(const float *x, Options options) {
  extern __shared__ float tile[];
  for (int i = threadIdx.x; i < options.staged[1]; i += blockDim.x)
    tile[i] = x[i];
}
__global__ void byItem(const float *x, Options options) {
  extern __shared__ float tile[];
  if (blockIdx.x * blockDim.x + threadIdx.x < options.staged[0])
    tile[threadIdx.x] = *x;
}
void run(const float *x) {
  stage<<<8, 256>>>(x, {{2048, 0}});
  byItem<<<8, 256>>>(x, {{2048, 0}}); // expect: shared-memory-too-small "0 bytes"
}
} // namespace bound_is_not_followed
