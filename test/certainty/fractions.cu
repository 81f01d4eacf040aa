// A number does not stay an integer in an unknown type that is named like a floating-point one.
// RUN: %expect %s
// arch: sm_90
#include "missing.h"

__global__ void fill(int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    printf("%d", i);
}
typedef library::Scalar Number;
using Real = library::Value;
#if SINGLE
typedef float Guessed;
#else
typedef double Guessed;
#endif

static int blocksFor(real n, real each) { return ceil(n / each); }
void asParameter(int n) { fill<<<blocksFor(n, 256), 256>>>(n); }
void byWhatItAliases() { fill<<<ceil(100 / Number(256)), 256>>>(100); }
void byItsAlias() { fill<<<ceil(100 / Real(256)), 256>>>(100); }
void byGuess() { fill<<<ceil(100 / Guessed(256)), 256>>>(100); }

static void start(index_t threads) { fill<<<1, threads>>>(1); } // expect: block-size error "2048"
void asIndex() { start(2048); }

#if HAS_HALF
typedef __half Stored;
#else
typedef float Stored;
#endif
static __global__ void staged() {}
void mayBeNarrower() { staged<<<1, 32, 16384 * sizeof(Stored)>>>(); }
