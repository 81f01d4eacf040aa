// Forms that libraries of templates use, and that must cost no value.
// RUN: %launch_values %s
// RUN: %launchlint --no-link --verbose %s 2>&1 | FileCheck %s --implicit-check-not='{{:[0-9]+:[0-9]+:}}'
// CHECK: no findings
// arch: sm_90
#include <stdexcept>
__global__ void k() {}

#define FACTOR 4
#define UNROLL #pragma unroll
#define UNROLL_SOME #pragma unroll FACTOR
void unrolled() {
  int threads = 0;
  UNROLL
  for (int i = 0; i < 2; ++i)
    threads += 32;
  UNROLL_SOME UNROLL for (int i = 0; i < 2; ++i) threads += 32;
  k<<<1, threads>>>(); // launch: block=128
}

namespace GMMA {
enum Major { K = 64 };
}
struct Traits {
  static constexpr GMMA::Major Threads = GMMA::K;
};
void namespaceInCapitals() { k<<<1, Traits::Threads>>>(); } // launch: block=64

template <int N> struct Aligned {};
template <int N> struct Tile {
  struct Inner : Aligned<undeclared(N)> {
    char bytes[N];
  };
  struct Outer {
    Inner inner;
  };
  static constexpr int Bytes = sizeof(Outer);
};
void baseNotKnown() { k<<<1, 32, Tile<1024>::Bytes>>>(); } // launch: shared=?
