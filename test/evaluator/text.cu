// Text that decides a size, and sizes that are read or printed.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_90
#include <cstdio>
#include <cstring>
#include <iostream>
#include <string>
#include <string_view>
__global__ void k() {}

void lengthOfText() { k<<<1, 512 * strlen("abcd")>>>(); } // expect: block-size error
// launch: block=2048

void scanned() { int n = 2048; sscanf("256", "%d", &n); k<<<1, n>>>(); }
// launch: block=? (really 256)

void streamed() { int n = 0; std::cin >> n; k<<<1, n>>>(); } // launch: block=?

void printed() { int n = 2048; std::cout << n << std::endl; printf("%d", n); k<<<1, n>>>(); }
// launch: block=2048
// expect: block-size error

void printedShape() {
  dim3 b(2048);
  std::cout << b.x;
  std::string s = std::to_string(b.x);
  k<<<1, b>>>(); // expect: block-size error // launch: block=2048
}
