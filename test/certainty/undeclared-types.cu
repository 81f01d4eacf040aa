// The members of an object whose type is in a missing header are not known, on any path.
// RUN: %expect %s
// arch: sm_90
#include "missing.h"
__global__ void k() {}

void setOnOnePath(int n) {
  Pair<int> sizes{(int)smaller(1, n), (int)(n | std::min(1, n))};
  if (n)
    sizes.y = 99;
  k<<<dim3(1, sizes.y), 32>>>();
}

void testedAfterALoop(int n) {
  Pair<int> sizes{(int)(n | std::min(1, n)), n + 1};
  for (int i = 1; i < (n & 63); i *= 2)
    if (sizes.y > 99)
      sizes.y = 99;
  if (sizes.y == 0)
    k<<<1, sizes.y + 2048>>>();
}

void twoNamesOfOneEnum() {
  Kind kind = Kind::Big;
  const int threads = kind == Kind::Big ? 2048 : 1024;
  if (kind == Kind::Small)
    k<<<1, threads>>>();
}

void setAfterItWasForgotten(int n) {
  Pair<int> sizes{(int)(n | std::min(1, n)), n + 1};
  if (n > 1) {
    adjust(&sizes);
    sizes.y = 99;
  }
  if (sizes.y == 0)
    k<<<1, sizes.y + 2048>>>();
}

void aDifferenceOfNothing(float x) {
  Pair<float> hidden{x, x};
  k<<<1, long(hidden.x - hidden.x)>>>(); // expect: zero-dimension
  k<<<1, long(x - x)>>>();               // expect: zero-dimension
}
