// A tile kernel is launched with a block of 1.
// RUN: %expect %s --checks=launch-perf-*,-launch-perf-tail
// arch: sm_90
#include "cuda_tile.h"
__tile__ float twice(float x) { return 2 * x; }
__tile_global__ void add(float *x) { *x = twice(*x); }
template <int N> __tile_global__ void scale(float *) {}

void right(float *x) {
  add<<<4096, 1>>>(x);
  add<<<4096>>>(x);
  scale<8><<<dim3(64, 64), dim3(1)>>>(x);
}
void wrong(float *x) {
  add<<<4096, 128>>>(x); // expect: block-size error "128 threads" "tile kernel 'add'" "block of 1"
  scale<8><<<1, dim3(1, 3)>>>(x); // expect: block-size error "3 threads"
}
