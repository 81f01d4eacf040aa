// RUN: %expect %s
// RUN: rm -rf %t && mkdir %t && cp %s %t/a.cu
// RUN: echo '{version: 1, options: {launch-unmatched-size: {any-size: 1}}}' > %t/.launchlint.yaml
// RUN: not %launchlint --arch=sm_90 %t/a.cu > %t/found
// RUN: FileCheck --check-prefix=ANY %s < %t/found
// RUN: grep 'launch-unmatched-size' %t/found | count 5
// arch: sm_90
#include <cassert>
#include <cstdio>
#include <cuda_runtime.h>

template <int Width> __global__ void row(float *x) {}
template <int Width> static void launchRow(float *x) { row<Width><<<8, 64>>>(x); }
bool isSupported(int width);
int pickWidth();

namespace fires {
void gapInGuard(float *x, int width) {
  assert(width % 32 == 0 && width <= 128);
  switch (width) { // expect: unmatched-size warning "width = 96"
  case 32: launchRow<32>(x); break;
  case 64: launchRow<64>(x); break;
  case 128: launchRow<128>(x); break;
  default: break;
  }
}
void chain(float *x, int width) {
  assert(width <= 1024);
  if (width <= 128) // expect: unmatched-size warning "no branch takes width = 1024"
    launchRow<128>(x);
  else if (width <= 512)
    launchRow<512>(x);
}
void computed(float *x, int width) {
  if (width > 128)
    return;
  int warps = (width + 31) / 32;
  switch (warps) { // expect: unmatched-size warning "with width = 97" "warps = 4"
  case 1: launchRow<32>(x); return;
  case 2: launchRow<64>(x); return;
  }
}
static void byThreads(float *x, int threads) {
  switch (threads) { // expect: unmatched-size warning "threads = 192"
  case 128: launchRow<128>(x); break;
  case 256: launchRow<256>(x); break;
  }
}
void constant(float *x) { byThreads(x, 192); }
} // namespace fires

namespace silent {
#define BY_WIDTH                                                                                   \
  case 64: launchRow<64>(x); break;                                                                \
  case 128: launchRow<128>(x); break;
void complains(float *x, int width) {
  switch (width) {
    BY_WIDTH
  default: puts("no such width");
  }
}
void noLimit(float *x, int width) {
  // ANY: :[[@LINE+1]]:{{.*}} no case takes width = 256
  switch (width) { BY_WIDTH }
}
void guarded(float *x, int width) {
  assert(width == 64 || width == 128);
  switch (width) { BY_WIDTH }
}
void guardedOutOfSight(float *x, int width) {
  if (isSupported(width))
    switch (width) { BY_WIDTH }
}
void opaque(float *x) {
  int width = pickWidth();
  switch (width) { BY_WIDTH }
}
void restBefore(float *x, int width) {
  if (width != 64 && width != 128)
    launchRow<0>(x);
  switch (width) { BY_WIDTH }
}
bool returnsWhether(float *x, int width) {
  switch (width) {
  case 64: launchRow<64>(x); return true;
  case 128: launchRow<128>(x); return true;
  }
  return false;
}
void setsFlag(float *x, int width) {
  bool done = false;
  if (width == 64) {
    launchRow<64>(x);
    done = true;
  } else if (width == 128) {
    launchRow<128>(x);
    done = true;
  }
  assert(done);
}
void onlyEmptyIsLeft(float *x, int n) {
  if (n > 256)
    launchRow<512>(x);
  else if (n > 0)
    launchRow<256>(x);
}
void modes(float *x, int version) {
  switch (version) {
  case 1: launchRow<64>(x); break;
  case 2: launchRow<128>(x); break;
  }
}
} // namespace silent

template <int Width> __global__ void refusedLater() {}
void guardFollows(int width) {
  assert(width <= 256);
  switch (width) {
  case 64: refusedLater<64><<<8, 64>>>(); break;
  case 128: refusedLater<128><<<8, 128>>>(); break;
  }
  LIB_CHECK(width == 64 || width == 128);
}
