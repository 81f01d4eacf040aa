// A finding leads to the line to edit, and its advice fits the case.
// RUN: %expect %s
// arch: sm_80
#include <cassert>
#include <cstring>
__global__ void k() {}

#define THREADS 2048 // expect: block-size error "'THREADS' is defined here" "'k' will not run"
void byAMacro() { k<<<1, THREADS>>>(); }

#define BLOCKS 9 // expect: bounds-min-blocks warning "'BLOCKS' is defined here" "the kernel is 'dense'"
__global__ void __launch_bounds__(256, BLOCKS) dense() {}

struct Plan {
  int rows = 1;
  int threads = 4096; // expect: block-size error "4096 comes from here"
};
void byADefault() { k<<<1, Plan().threads>>>(); }

void byABranch(const char *mode) {
  int threads;
  if (strcmp(mode, "max")) // expect: block-size error "it happens with mode = "
    threads = 256;
  else
    threads = 1280; // expect: block-size error "1280 comes from here"
  k<<<1, threads>>>();
}

void byALetter(char mode) { k<<<1, mode == 'w' ? 2048 : 256>>>(); } // expect: block-size error "mode = 'w'"

void byALooseGuard(int n) {
  assert(n <= 2048); // expect: block-size warning "this test lets n = 1025 through"
  k<<<1, n>>>();
}

void tooLittle() { k<<<100 / 256, 256>>>(); } // expect: zero-dimension error "round it up"
void emptyLastChunk() {
  const int left = 4096 % 1024;
  k<<<(left + 256 - 1) / 256, 256>>>(); // expect: zero-dimension error "skip the launch"
}
void tooMuch() { k<<<1, 32, 65536>>>(); } // expect: shared-memory error "or pass at most 49152"
void farTooMuch() { k<<<1, 32, 200000>>>(); } // expect: shared-memory error "at most 166912 dynamic"

__global__ void clear(float *x, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    x[i] = 0;
}
void tailOnTheHost(float *x, int n) {
  clear<<<n / 256, 256>>>(x, n);
  for (int i = n / 256 * 256; i < n; ++i)
    x[i] = 0;
}
void tailForgotten(float *x, int n) { clear<<<n / 256, 256>>>(x, n); } // expect: grid-coverage warning
