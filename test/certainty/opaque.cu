// A finding needs inputs under which the launch fails for every value of everything opaque.
// RUN: %expect %s
// arch: sm_90
#include <cstdlib>
#include <map>
__global__ void k() {}
__global__ void __launch_bounds__(256) narrow() {}
bool enabled();
bool fits(int);
int budget();
static int hidden(int value) {
  std::multimap<int, int> values;
  values.emplace(0, value);
  return values.begin()->second;
}

namespace sizes {
void picked() { k<<<1, enabled() ? 2048 : 256>>>(); }
void pickedInSight(int n) { k<<<n, hidden(2) > 4 ? 2048 : 128>>>(); }
void badEitherWay() { k<<<1, enabled() ? 4096 : 2048>>>(); }
// expect: block-size error "at least 2048 threads"
void twoAnswers() {
  int threads = enabled() ? 128 : 512;
  if (fits(1))
    narrow<<<1, threads>>>();
}
bool wide;
void global() { k<<<1, wide ? 2048 : 256>>>(); }
} // namespace sizes

namespace related {
#define SIDE 64
void sameNumber() { if (fits(2048)) k<<<1, 2048>>>(); }
void computedFromIt() { if (fits(2048 / 32)) k<<<1, 2048>>>(); }
void sameVariable() { const int warps = 64; if (fits(warps + 1)) k<<<1, warps * 32>>>(); }
void sameMacro() { if (fits(SIDE)) k<<<1, dim3(SIDE, 32)>>>(); }
void product() { if (fits(2048)) k<<<1, dim3(64, 32)>>>(); }
void compared() { int threads = 2048; if (threads / 2 <= budget()) k<<<1, threads>>>(); }
void foldedAway() { int threads = 2048; if (threads <= 1024 || enabled()) k<<<1, threads>>>(); }
void nested() {
  int threads = 2048;
  if (threads > 1024)
    if (!enabled())
      return;
  k<<<1, threads>>>();
}
void throughAnInput(int n) { if (n == 2048 && fits(n)) k<<<1, 2048>>>(); }
void askedOfTheKernel() {
  cudaFuncAttributes attributes;
  cudaFuncGetAttributes(&attributes, narrow);
  if (attributes.numRegs < 40)
    narrow<<<1, 512>>>();
}
bool isTiled(const char *);
static void bench(const char *name, int threads) { if (isTiled(name)) narrow<<<1, threads>>>(); }
void passedTogether() { bench("naive", 1024); bench("tiled", 256); }
void setBlock(int);
void handedOverBefore() { int threads = 2048; setBlock(threads); if (enabled()) k<<<1, threads>>>(); }
void recordCheck(bool);
void onlyNamedLikeAGuard(int n) { recordCheck(n <= 2048); k<<<1, n>>>(); }
} // namespace related

namespace assumed {
void outOfSight() {
  if (enabled()) // expect: block-size error "assuming" "'enabled()'"
    k<<<1, 2048>>>();
}
void ofAnotherInput(int rows, int n) {
  if (n > 2048)
    return;
  if (fits(rows))
    k<<<1, n>>>(); // expect: block-size warning "n = 1025" "assuming"
}
// The source decides this test, one way or the other.
void decided() { if (hidden(1)) k<<<1, 2048>>>(); }
void decidedByATestedInput(int n) { if (n < 8 && hidden(n) > 100) k<<<1, 2048>>>(); }
void stopsOtherwise() {
  if (!hidden(1))
    abort();
  k<<<1, 2048>>>(); // expect: block-size error "assuming"
}
void reachedEitherWay(int n) {
  if (hidden(1)) {
    if (n < 4)
      return;
  } else if (n < 8) {
    return;
  }
  k<<<1, 2048>>>(); // expect: block-size error
}
void ofADeviceProperty() {
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  if (budget() > device.warpSize) // expect: block-size error "assuming"
    k<<<1, 2048>>>();
}
} // namespace assumed

namespace absence {
__global__ void shared() {}
static __global__ void own() {}
void setUp();
void otherFileMayOptIn() { setUp(); shared<<<1, 32, 65536>>>(); }
void otherFileCannot() { setUp(); own<<<1, 32, 65536>>>(); } // expect: shared-memory error
void noOtherFileRan() { shared<<<1, 32, 65536>>>(); } // expect: shared-memory error
} // namespace absence

void pinned() {
  int *count;
  cudaHostAlloc(&count, sizeof(int), cudaHostAllocMapped);
  *count = 0;
  k<<<1, 32>>>();
  k<<<*count, 32>>>();
}
void onAFloat(float ratio) {
  if (ratio > 1)
    exit(1);
  k<<<1, ratio > 1 ? 2048 : 256>>>();
}
