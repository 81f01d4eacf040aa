// RUN: %expect %s
// arch: sm_90
#include <cub/cub.cuh>

template <int Threads> __device__ int prefix(int value) {
  using Scan = cub::BlockScan<int, Threads>;
  __shared__ typename Scan::TempStorage storage;
  Scan(storage).InclusiveSum(value, value);
  return value;
}
template <int Threads> __global__ void scan(int *x) { *x = prefix<Threads>(*x); }
__global__ void reduce2d(float *x) {
  using Reduce = cub::BlockReduce<float, 32, cub::BLOCK_REDUCE_WARP_REDUCTIONS, 8>;
  __shared__ Reduce::TempStorage storage;
  *x = Reduce(storage).Sum(*x);
}
__global__ void transpose(float *x) {
  __shared__ float tile[16][17];
  tile[threadIdx.y][threadIdx.x] = *x;
}
__global__ void partials(float *x) {
  __shared__ float sums[8];
  const int warp = threadIdx.x >> 5, lane = threadIdx.x & 31;
  if (lane == 0)
    sums[warp] = *x;
}
__global__ void __block_size__((256, 1, 1)) fixed() {}

namespace fires {
void primitiveInCallee(int *x) {
  scan<128><<<4, 256>>>(x); // expect: block-mismatch warning "256 x 1 x 1" "BlockScan" "128 x 1 x 1"
}
void flattened(float *x) {
  reduce2d<<<4, 256>>>(x); // expect: block-mismatch warning "32 x 8 x 1"
}
void tileTooSmall(float *x) {
  transpose<<<4, dim3(32, 32)>>>(x); // expect: block-mismatch warning "'tile'" "the 1088 bytes"
}
void moreWarps(float *x) {
  partials<<<4, 512>>>(x); // expect: block-mismatch warning "'sums'" "the 32 bytes"
}
void eitherSize(float *x, bool large) {
  partials<<<4, large ? 1024 : 256>>>(x); // expect: block-mismatch warning "'sums'"
}
void declared() {
  fixed<<<4, 128>>>(); // expect: block-mismatch warning "128 x 1 x 1" "declares 256 x 1 x 1"
}
} // namespace fires

namespace silent {
void agree(int *x, float *y) {
  scan<128><<<4, 128>>>(x);
  reduce2d<<<4, dim3(32, 8)>>>(y);
  transpose<<<4, dim3(16, 16)>>>(y);
  partials<<<4, 128>>>(y);
  fixed<<<4, 256>>>();
}
void unknown(int *x, int threads) { scan<128><<<4, threads>>>(x); }
__global__ void counted(float *x) {
  using Reduce = cub::BlockReduce<float, 1024>;
  __shared__ Reduce::TempStorage storage;
  *x = Reduce(storage).Sum(*x, blockDim.x);
}
void passesItsThreadCount(float *x) { counted<<<4, 256>>>(x); }
__global__ void chooses(int *x) { *x = blockDim.x == 64 ? prefix<64>(*x) : prefix<256>(*x); }
void oneOfSeveral(int *x) { chooses<<<4, 64>>>(x); }
__global__ void guarded(float *x, int n) {
  __shared__ float weights[32];
  if (threadIdx.x < n)
    weights[threadIdx.x] = *x;
  *x = threadIdx.x < 32 ? weights[threadIdx.x] : 0;
  if (threadIdx.x >= 32)
    return;
  weights[threadIdx.x] = 0;
}
void largerThanArray(float *x, int n) { guarded<<<4, 256>>>(x, n); }
__global__ void halved(float *x) {
  __shared__ float sums[128];
  for (int step = blockDim.x / 4; step; step /= 2)
    if (threadIdx.x < step)
      sums[threadIdx.x] += sums[threadIdx.x + step];
}
void treeReduction(float *x) { halved<<<4, 256>>>(x); }
__global__ void earlyExit(float *x, int n) {
  __shared__ float row[100];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    row[threadIdx.x] = x[i];
}
void fewItems(float *x) { earlyExit<<<1, 128>>>(x, 100); }
__global__ void flat(float *x) {
  __shared__ float4 tile[64];
  reinterpret_cast<float *>(tile)[threadIdx.x] = *x;
  *x = tile[1].x;
}
void narrowerElements(float *x) { flat<<<4, 256>>>(x); }
__global__ void addressOnly(float *x) {
  __shared__ float lanes[32];
  float *own = &lanes[threadIdx.x];
  if (threadIdx.x < 32)
    *x = *own;
}
void pointerFormedEarly(float *x) { addressOnly<<<4, 256>>>(x); }
} // namespace silent

__global__ void guardedInChoice(float *x) {
  __shared__ float sums[4];
  const float none = 0;
  int lane = threadIdx.x % 32;
  x[threadIdx.x] = lane < 4 ? sums[lane] : none;
}
void readsOnlyWithinTheTest(float *x) { guardedInChoice<<<1, 128>>>(x); }

__global__ void tileByTile(float *x, int n) {
  __shared__ float tile[16][16];
  for (int t = 0; t < n / 16; ++t) {
    tile[threadIdx.y][threadIdx.x] = x[t];
    x[t] = tile[0][1];
  }
}
void tiles(float *x, int n) {
  tileByTile<<<1, dim3(16, 16)>>>(x, n);
  tileByTile<<<1, dim3(32, 32)>>>(x, n); // expect: block-mismatch warning "'tile'"
}

namespace switched_off {
__global__ void maybeReduces(float *x, bool reduces) {
  using Reduce = cub::BlockReduce<float, 256>;
  __shared__ Reduce::TempStorage storage;
  if (reduces)
    *x = Reduce(storage).Sum(*x);
  if (blockDim.x == 256)
    *x = prefix<256>(*x);
}
void run(float *x) { maybeReduces<<<8, 128>>>(x, false); }

__global__ void maybeSums(float *x, float *sum, int n) {
  using Reduce = cub::BlockReduce<float, 256>;
  __shared__ Reduce::TempStorage storage;
  if (threadIdx.x < 256 && n > 32)
    *x = prefix<256>(*x);
  Reduce reduce(storage);
  if (!sum)
    return;
  *sum = reduce.Sum(*x);
}
void withoutSum(float *x) { maybeSums<<<8, 32>>>(x, nullptr, 32); }

__global__ void byWarps(float *x) {
  if (blockDim.x > warpSize)
    *x = prefix<256>(*x);
}
void oneWarp(float *x) { byWarps<<<8, 32>>>(x); }

__global__ void byRow(float *x, int rows) {
  if (rows <= 0 || blockIdx.x >= rows)
    return;
  if (x[0] > 0)
    *x = prefix<256>(*x);
}
void rows(float *x) { byRow<<<8, 128>>>(x, 8); } // expect: block-mismatch "256 x 1 x 1"
} // namespace switched_off
