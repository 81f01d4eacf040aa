// Assignments, integer widths, floats and the arithmetic of the standard library.
// RUN: %expect %s -- -std=c++20
// RUN: %launch_values %s -- -std=c++20
// arch: sm_90
#include <algorithm>
#include <bit>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <utility>
__global__ void k() {}

void narrows() { int wide = 2048 + 128; unsigned char n = wide; k<<<1, n>>>(); }
// launch: block=128

void compoundNarrows() { uint8_t n = 192; n *= 11; k<<<1, n>>>(); } // launch: block=64

void unsignedWraps() { unsigned n = UINT_MAX; n += 257; k<<<1, n>>>(); } // launch: block=256

void mixedComparison() { int a = -1; unsigned b = 1; k<<<1, a < b ? 2048 : 256>>>(); }
// launch: block=256

void truncatesTowardZero() { int a = -7; k<<<1, a / 2 == -3 && a % 2 == -1 ? 256 : 2048>>>(); }
// launch: block=256

void floatLosesDigits() { float f = 16777216; f += 1; k<<<1, f == 16777216 ? 256 : 2048>>>(); }
// launch: block=256

void longDouble() {
  long double d = 9007199254740992.0L;
  d += 1;
  k<<<1, d == 9007199254740992.0L ? 2048 : 256>>>();
  // launch: block=256 | block=2048 undecided (really 256)
}

void promotedByPlus() { bool b = true; b += 7; k<<<1, 1024 * b>>>(); } // launch: block=1024

void postIncrement() { int n = 1024; k<<<1, n++>>>(); } // launch: block=1024

void clamped(int n) { k<<<1, 32 * std::clamp(n, 1, 32)>>>(); } // launch: block=32..1024

void comparator() {
  int n = std::min(256, 2048, [](int a, int b) { return a < b; });
  k<<<1, n>>>(); // launch: block=256
}

void mixedMinimum() { int a = -1; unsigned b = 256; k<<<1, min(a, b)>>>(); } // launch: block=256

namespace own {
static int min(int a, int b) { return a > b ? 256 : b; }
static int ceil(double) { return 32; }
} // namespace own
void ownNames() { k<<<1, own::min(4096, 2048)>>>(); k<<<1, own::ceil(2048.0)>>>(); }
// launch: block=256 // launch: block=32

void divisionByZero() { int zero = 0; k<<<1, 2048 / zero>>>(); } // launch: block=?

void compound() {
  int n = 5;
  n += 3;
  n <<= 9;
  n /= 2;
  n |= 64;
  n ^= 64;
  n &= ~1;
  n %= 4096;
  k<<<1, n>>>(); // expect: block-size error // launch: block=2048
}

void chained() { dim3 b; b.x = b.y = 64; k<<<1, b>>>(); } // expect: block-size error
// launch: block=64x64

void increments() { dim3 b(1024); b.y++; k<<<1, b>>>(); } // expect: block-size error
// launch: block=1024x2

void wrapsToZero() { uint8_t n = 128; n *= 2; k<<<1, n>>>(); } // expect: zero-dimension error
// launch: block=0

void narrowsToZero() { size_t n = size_t(1) << 32; k<<<n, 32>>>(); } // expect: zero-dimension error
// launch: grid=0 block=32

void negative() { int a = 3, b = 4; k<<<a - b, 32>>>(); } // expect: grid-size error
// launch: grid=4294967295 block=32

void signExtends() { signed char c = 200; k<<<c, 32>>>(); } // expect: grid-size error
// launch: grid=4294967240 block=32

void roundsDown() { int n = 100, b = 256; k<<<n / b, b>>>(); } // expect: zero-dimension error
// launch: grid=0 block=256

void productWouldWrap() { int n = 65536; k<<<1, dim3(n, n)>>>(); } // expect: block-size error
// launch: block=65536x65536

enum class Width : short { Wide = 2048 };
void enumerator() { Width w = Width::Wide; k<<<1, static_cast<int>(w)>>>(); } // launch: block=2048
// expect: block-size error

void characters() { char c = '@'; k<<<1, dim3(c, ' ')>>>(); } // expect: block-size error
// launch: block=64x32

constexpr size_t operator""_KiB(unsigned long long n) { return n << 10; }
void userLiteral() { k<<<1, 32, 64_KiB>>>(); } // expect: shared-memory error
// launch: block=32 shared=65536

void sizes() { struct P { double x, y, z; }; int n = 4096; k<<<1, 32, n * sizeof(P)>>>(); }
// launch: block=32 shared=98304
// expect: shared-memory error

void limits() { auto n = std::numeric_limits<uint16_t>::max(); k<<<dim3(1, n + 1), 32>>>(); }
// launch: grid=1x65536 block=32
// expect: grid-size error

void maximum() { int a = 256; k<<<1, std::max({a, 2048, 64})>>>(); } // expect: block-size error
// launch: block=2048

void bareMaximum() { int a = 256; k<<<1, max(a, 2048)>>>(); } // expect: block-size error
// launch: block=2048

void clampIsTooHigh() { int a = 4096; k<<<1, std::clamp(a, 32, 2048)>>>(); } // launch: block=2048
// expect: block-size error

void swapped() { int a = 256, b = 2048; std::swap(a, b); k<<<1, a>>>(); } // launch: block=2048
// expect: block-size error

void swappedFields() { dim3 b(128, 1, 1); std::swap(b.x, b.z); k<<<1, b>>>(); }
// launch: block=1x1x128
// expect: block-size error

void exchanged() { int a = 2048; k<<<1, std::exchange(a, 32)>>>(); } // expect: block-size error
// launch: block=2048

void ceiling() { int n = 1 << 24; k<<<dim3(1, (int)ceil(n / 256.0)), 32>>>(); }
// launch: grid=1x65536 block=32
// expect: grid-size error

void floorOf() { float f = 0.9f; k<<<(int)floorf(f), 32>>>(); } // expect: zero-dimension error
// launch: grid=0 block=32

void nextPower() { int n = 1500; k<<<1, (int)pow(2, ceil(log2(n)))>>>(); } // launch: block=2048
// expect: block-size error

void root() { int side = std::sqrt(4096); k<<<1, dim3(side, side)>>>(); } // launch: block=64x64
// expect: block-size error

void cubeRoot() {
  double n = 4096;
  int side = std::round(std::cbrt(n));
  k<<<1, dim3(side, side, side)>>>(); // expect: block-size error // launch: block=16x16x16
}

void truncated() { double n = 2048.5; k<<<1, (int)std::trunc(n)>>>(); } // expect: block-size error
// launch: block=2048

void nearest() { double n = 2047.9; k<<<1, std::lrint(n)>>>(); } // expect: block-size error
// launch: block=2048

void scaledByPower() { int e = 11; k<<<1, (int)std::ldexp(1.0, e)>>>(); } // launch: block=2048
// expect: block-size error

void magnitude() { int n = -2048; k<<<1, std::abs(n)>>>(); } // expect: block-size error
// launch: block=2048

void multiple() { int a = 96, b = 512; k<<<1, std::lcm(a, b)>>>(); } // expect: block-size error
// launch: block=1536

void divisor() { int a = 4096, b = 6144; k<<<1, std::gcd(a, b)>>>(); } // expect: block-size error
// launch: block=2048

void bitCeiling() { unsigned n = 1500; k<<<1, std::bit_ceil(n)>>>(); } // expect: block-size error
// launch: block=2048

void leadingZeros() { int n = 1500; k<<<1, 1 << (32 - __builtin_clz(n - 1))>>>(); }
// launch: block=2048
// expect: block-size error

void population() { unsigned n = 7; k<<<1, 512 * __builtin_popcount(n)>>>(); } // launch: block=1536
// expect: block-size error

void smeared() {
  unsigned n = 1500;
  --n;
  n |= n >> 1;
  n |= n >> 2;
  n |= n >> 4;
  n |= n >> 8;
  k<<<1, ++n>>>(); // expect: block-size error // launch: block=2048
}

void isVolatile() { volatile int n = 2048; k<<<1, n>>>(); } // expect: block-size error
// launch: block=2048
