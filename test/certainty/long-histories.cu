// A test whose value took many steps to compute does not hide a launch that fails after it.
// RUN: %expect %s
// arch: sm_90
#include <cstdlib>
__global__ void k() {}
int measured(int);

static int log2Up(int value) {
  int bits = 0;
  while ((1 << bits) < value)
    ++bits;
  return bits;
}

void pickedByASearch(int n) {
  switch (log2Up(n)) {
  case 0:
    k<<<1, 2048>>>(); // expect: block-size
    break;
  case 5:
    k<<<1, 2048>>>(); // expect: block-size
    break;
  case 6:
    k<<<1, n>>>();
  }
}

#define TEN(x) x x x x x x x x x x
void afterALongCheck() {
  int faults = 0;
  TEN(TEN(TEN(faults = measured(faults); faults = measured(faults); faults = measured(faults);)))
  if (faults)
    std::exit(1);
  k<<<1, 2048>>>(); // expect: block-size
}

void afterManyTiedTests(int n) {
  TEN(TEN(if (measured(0) > n) return; if (measured(1) > n) return;))
  k<<<1, 2048>>>(); // expect: block-size
}
