// A failure that needs particular inputs is a warning with a witness, if the code admits them.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_90
#include <algorithm>
#include <cassert>
#include <climits>
#include <cstdlib>
__global__ void k() {}
bool fits(int);

void unbounded(int n) { k<<<1, n>>>(); } // launch: block=?

void boundedOnTheOtherSide(int n) { if (n > 0) k<<<1, n>>>(); } // launch: block=?

void boundedByType(long n) { if (n <= INT_MAX) k<<<dim3(1, n / 32 + 1), 32>>>(); }
// launch: grid=1x? block=32

void guardIsEnough(int n) { if (n <= 1024) k<<<1, n>>>(); } // launch: block=0..1024

void productIsGuarded(int x, int y) {
  if (x <= 64 && y <= 64 && x * y <= 1024)
    k<<<1, dim3(x, y)>>>(); // launch: block=0..64x0..64
}

void quotientKeepsProduct(int w) { if (w >= 1 && w <= 128) k<<<1, dim3(w, 128 / w)>>>(); }
// launch: block=1..128x1..128 threads=65..128

void mayBeValidated(int n) { if (n <= 2048 && fits(n)) k<<<1, n>>>(); }
// launch: block=0..2048 undecided

void emptyInput(int n) { if (n <= 4096) k<<<(n + 255) / 256, 256>>>(); }
// launch: grid=0..16 block=256

void guarded(int n) { if (n <= 2048) k<<<1, n>>>(); } // launch: block=0..2048
// expect: block-size warning "with n = 1025, block of 1025 threads"

void asserted(int n) { assert(n <= 2048); k<<<1, n>>>(); } // expect: block-size warning "n = 1025"
// launch: block=0..2048

void clamped(int n) { k<<<1, std::min(n, 2048)>>>(); } // expect: block-size warning "n = 1025"
// launch: block=0..2048

void multiple(int n) { if (n > 4096 || n % 256) return; k<<<1, n>>>(); } // launch: block=0..4096
// expect: block-size warning "n = 1280"

void roundedUp(int n) { if (n <= 1 << 25) k<<<dim3(1, (n + 255) / 256), 256>>>(); }
// launch: grid=1x0..131072 block=256
// expect: grid-size warning "n = 16776961" "65536"

void twoInputs(int groups, int length) {
  if (groups <= 32 && length <= 2048)
    k<<<dim3(1, groups * length), 32>>>(); // launch: grid=1x0..2147483647 block=32
    // expect: grid-size warning "groups = 32 and length = 2048"
}

struct Options { int width; };
void field(const Options &o) { if (o.width <= 16384) k<<<1, 32, o.width * sizeof(float)>>>(); }
// launch: block=32 shared=0..65536
// expect: shared-memory warning "o.width = 12289"

void grownByLoop(int n) { int t = 32; while (t < n && t < 2048) t *= 2; k<<<1, t>>>(); }
// launch: overall block=32..2048
// expect: block-size warning "n = 1025" "2048 threads"

__global__ void behindAFlag() {}
void firstGuessIsHopeless(bool flag, unsigned x, unsigned y) {
  if (flag ? x * 2 + 1 == y * 2 : x == 5)
    behindAFlag<<<1, 2048>>>(); // expect: block-size error // launch: block=2048
}
