// Loops are followed while they compute sizes, and forget what they change after that.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_90
#include <array>
#include <vector>
__global__ void k() {}
bool ask();

void halves() { int n = 4096; while (n > 1024) n /= 2; k<<<1, n>>>(); } // launch: block=1024

void halvesInput(int n) { while (n > 1024) n /= 2; k<<<1, n>>>(); }
// launch: block=? | block=0..1024 (really at most 1024)

void powerOfTwo(int m) { int n = 32; while (n < m && n < 1024) n *= 2; k<<<1, n>>>(); }
// launch: overall block=32..1024

void lateChange() {
  int n = 2048;
  for (int i = 0; i < 100000; ++i)
    if (i == 99999)
      n = 256;
  k<<<1, n>>>(); // launch: block=? (really 256)
}

void chain() {
  int a = 2048, b = a, c = a, d = a, e = a, f = a, g = a, h = a, i = a, j = a;
  for (int s = 0; s < 100000; ++s)
    if (s > 99900) { a = b; b = c; c = d; d = e; e = f; f = g; g = h; h = i; i = j; j = 256; }
  k<<<1, a>>>(); // launch: block=? (really 256)
}

void pointerMoves() {
  int a = 2048, b = 2048, *p = &a;
  for (int i = 0; i < 100000; ++i) {
    *p = 256;
    if (i == 99990)
      p = &b;
  }
  k<<<1, b>>>(); // launch: block=? (really 256)
}

static int lateGlobal;
void globalChanges() {
  lateGlobal = 2048;
  for (int i = 0; i < 100000; ++i)
    if (i == 99999)
      lateGlobal = 256;
  k<<<1, lateGlobal>>>(); // launch: block=? (really 256)
}

void arrayChanges() {
  int v[200] = {};
  for (int i = 0; i < 200; ++i)
    v[i] = 256;
  k<<<1, v[199]>>>(); // launch: block=256
}

void alwaysRunsOnce(int m) { int n = 0; do n += 32; while (n < m && n < 1024); k<<<1, n>>>(); }
// launch: overall block=32..1024

void emptyLoop(int m) { int n = 0; for (int i = 0; i < m; ++i) n = 256; k<<<1, n>>>(); }
// launch: block=0 | block=256

void firstRoundSkips() { int n = 0; while (ask()) { if (n) k<<<1, n>>>(); n = 256; } }
// launch: block=256

void elementsChange() { int v[2] = {2048, 2048}; for (int &n : v) n = 256; k<<<1, v[1]>>>(); }
// launch: block=256

void tiles() {
  for (int left = 200000; left > 0; left -= 65535)
    k<<<dim3(1, left < 65535 ? left : 65535), 32>>>();
    // launch: grid=1x3395 block=32 | grid=1x65535 block=32
}

void neverEnds() { for (;;) {} k<<<1, 2048>>>(); } // launch: unreached

void doubles() { int n = 1; while (n < 1500) n <<= 1; k<<<1, n>>>(); } // expect: block-size error
// launch: block=2048

void lastRound() { for (int n = 32; n <= 2048; n *= 2) k<<<1, n>>>(); } // expect: block-size error
// launch: overall block=32..2048

void lastOfMany() { for (int n = 32; n <= 1056; n += 32) k<<<1, n>>>(); }
// launch: overall block=32..1056
// expect: block-size error

void countsDown() { for (int n = 64; n >= 0; n -= 32) k<<<1, n>>>(); }
// launch: block=0 | block=32 | block=64
// expect: zero-dimension error

void countsUp() { int n = 0; for (int i = 0; i < 1056; ++i) ++n; k<<<1, n>>>(); }
// launch: block=1056
// expect: block-size error

void counterAfterLoop() { int i; for (i = 0; i < 33; ++i) {} k<<<1, i * 32>>>(); }
// launch: block=1056
// expect: block-size error

void nestedLoops() {
  int n = 0;
  for (int i = 0; i < 8; ++i)
    for (int j = 0; j < 8; ++j)
      n += 32;
  k<<<1, n>>>(); // expect: block-size error // launch: block=2048
}

void breaksAndContinues() {
  int n = 0;
  for (int i = 0;; ++i) {
    if (i % 2)
      continue;
    n += 512;
    if (i == 6)
      break;
  }
  k<<<1, n>>>(); // expect: block-size error // launch: block=2048
}

void lateRound() { for (int i = 0; i < 20; ++i) if (i == 19) k<<<1, i * 64>>>(); }
// launch: block=1216
// expect: block-size error

void lateSet() { int n = 32; for (int i = 0; i < 20; ++i) if (i == 15) n = 2048; k<<<1, n>>>(); }
// launch: block=2048
// expect: block-size error

void overList() { for (int n : {256, 2048}) k<<<1, n>>>(); } // expect: block-size error
// launch: block=256 | block=2048

void overVector() {
  std::vector<dim3> all{{32, 32}, {64, 32}};
  for (const dim3 &b : all)
    k<<<1, b>>>(); // expect: block-size error // launch: block=32x32 | block=64x32
}

void product() {
  std::array<int, 3> d{16, 16, 8};
  int n = 1;
  for (int e : d)
    n *= e;
  k<<<1, n>>>(); // expect: block-size error // launch: block=2048
}

void byPointer() {
  int d[] = {16, 16, 8}, n = 1;
  for (int *p = d; p != d + 3; ++p)
    n *= *p;
  k<<<1, n>>>(); // expect: block-size error // launch: block=2048
}

void untouched(int m) {
  int n = 2048, sum = 0;
  for (int i = 0; i < m; ++i)
    sum += i;
  k<<<1, n>>>(); // expect: block-size error // launch: block=2048
}

void search() {
  int n = 1056 * 3, t;
  for (t = 2048; t > 32; t -= 32)
    if (n % t == 0)
      break;
  k<<<1, t>>>(); // expect: block-size error // launch: block=1056
}

static int gcdOf(int a, int b) { while (b) { int t = a % b; a = b; b = t; } return a; }
void euclid() { k<<<1, gcdOf(4096, 6144)>>>(); } // expect: block-size error // launch: block=2048

struct Entry { int key; dim3 block; };
static constexpr Entry entries[] = {{1, {32, 1, 1}}, {2, {64, 32, 1}}};
static const Entry *find(int key) {
  for (auto &e : entries)
    if (e.key == key)
      return &e;
  return nullptr;
}
void lookedUp() { if (auto *e = find(2)) k<<<1, e->block>>>(); } // expect: block-size error
// launch: block=64x32

void shadowedInLoop() { for (int i = 0; i < 2; ++i) { static int n = 0; n += 512; k<<<1, n>>>(); } }
// launch: block=? | block=512 | block=1024

void parallelSum() { int n = 0;
#pragma omp parallel for reduction(+ : n)
  for (int i = 0; i < 8; ++i) n += 32;
  k<<<1, n>>>(); } // launch: block=256

void byIterator() {
  std::vector<int> d{32, 2048};
  for (auto i = d.begin(); i != d.end(); ++i)
    k<<<1, *i>>>(); // expect: block-size error // launch: block=32 | block=2048
}

void launchesLateInALongLoop() {
  for (int step = 1; step <= 100000; ++step)
    if (step == 10)
      k<<<1, 2048>>>(); // expect: block-size error // launch: block=2048
}
