// Common divisors, and the functions of <bit>.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_90
#include <bit>
#include <cassert>
#include <concepts>
#include <numeric>
__global__ void k() {}

void divisors(int d) { k<<<1, 32 * std::gcd(8, d)>>>(); }
// launch: block=256 | block=128 | block=64 | block=32

void constantLast(unsigned d) { k<<<1, 32 * std::gcd(d, 6)>>>(); }
// launch: block=192 | block=96 | block=64 | block=32

void tooWide(int d) { k<<<1, 256 * std::gcd(8, d)>>>(); } // expect: block-size error "2048"
// launch: block=2048 | block=1024 | block=512 | block=256

void odd(int d) { if (d == 7) k<<<1, 1024 * std::gcd(8, d)>>>(); } // launch: block=1024

void negative() { int d = -12; k<<<1, 32 * std::gcd(8u, d)>>>(); } // launch: block=128

void twoInputs(int a, int b) { k<<<1, std::gcd(a, b)>>>(); }
// launch: block=1..2147483647 | block=?

void multiple(int d) { if (d == 48) k<<<1, std::lcm(32, d)>>>(); } // launch: block=96

void negativeMultiple() { int d = -48; k<<<1, std::lcm(d, 64)>>>(); } // launch: block=192

void roundedUp(unsigned n) { assert(n <= 1024); k<<<1, std::bit_ceil(n)>>>(); }
// launch: overall block=1..1024

void roundedPastTheLimit(unsigned n) { assert(n <= 1500); k<<<1, std::bit_ceil(n)>>>(); }
// launch: overall block=1..2048
// expect: block-size warning "n = 1025"

void roundedDown() { unsigned n = 1500; k<<<1, std::bit_floor(n)>>>(); } // launch: block=1024

void widths() {
  unsigned char n = 40;
  k<<<dim3(std::bit_width(n), std::countl_zero(n), std::countr_zero(n)), 32>>>();
  // launch: grid=6x2x3
}

void zero() { unsigned n = 0; k<<<dim3(std::bit_ceil(n), std::countr_zero(n)), 32>>>(); }
// launch: grid=1x32

void singleBit() { unsigned n = 96; if (std::has_single_bit(n)) k<<<1, 2048>>>(); }
// launch: unreached
