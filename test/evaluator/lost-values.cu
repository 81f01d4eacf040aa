// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_90
// What is lost track of must not turn into a finding through the tests that are made on it.
#include <cassert>
#include <map>
#include <string>
#include <tuple>

__global__ void k() {}

void pinnedByALabel() {
  std::multimap<int, int> table{{1, 256}};
  int threads = table.begin()->second;
  if (threads == 2048)
    k<<<1, threads>>>(); // launch: block=2048 undecided (really unreached)
}

void pinnedInput(int threads) {
  if (threads == 2048)
    k<<<1, threads>>>(); // expect: block-size error // launch: block=2048
}

void propertyByReference(int device) {
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, device);
  auto [name, threads] = std::make_tuple(std::string(properties.name), properties.maxThreadsPerBlock);
  k<<<1, threads>>>(); // launch: block=1024
  k<<<1, 2 * threads>>>(); // expect: block-size error // launch: block=2048
}

static int log2Above(int value) {
  int power = 0;
  while ((1 << power) < value)
    ++power;
  return power;
}

void assertedAfterALoop(int rows, int width) {
  assert(rows > 16 && width <= 4096);
  int power = log2Above(width), rowsPerBlock = power < 5 ? 128 >> power : 4;
  assert(rows % rowsPerBlock == 0);
  if (power == 0)
    k<<<rows / rowsPerBlock, 128>>>(); // launch: grid=? block=128
}

void cappedByTheCaller(int n, int maxGrid) {
  int blocks = (n + 255) / 256;
  cudaLaunchCooperativeKernel((void *)k, blocks < maxGrid ? blocks : maxGrid, 256, nullptr);
  // launch: grid=? block=256
}

void nearlyEmpty(unsigned width, unsigned length) {
  if (width > length / 2)
    width = length / 2;
  if (length > 100)
    k<<<1, width / 2>>>(); // launch: block=?
}

void belowAnotherInput(int n, int total) {
  if (n < total / 16)
    k<<<1, n>>>(); // launch: block=?
}

static int doubledUpTo(int n) {
  int power = 1;
  while (power < n)
    power *= 2;
  return power;
}
void boundedOnlyByOverflow(int n) { k<<<1, doubledUpTo(n)>>>(); } // launch: overall block=?
void doubledUnderAGuard(int n) {
  if (n <= 2048)
    k<<<1, doubledUpTo(n)>>>(); // expect: block-size warning "n = 1025"
    // launch: overall block=1..2048
}

size_t room();
void comparedWithAnUnseenLimit(int n) {
  assert(n < (1 << 22) && n * sizeof(int) <= room());
  k<<<1, 128, n * sizeof(int)>>>(); // launch: block=128 shared=0..16777212 undecided
}

template <class Work> static float timed(Work work, int threads) {
  float sum = 0, elapsed;
  for (int i = 0; i < 200; ++i)
    for (int j = 0; j < 8; ++j)
      sum += float(i + j);
  work(threads);
  cudaEventElapsedTime(&elapsed, nullptr, nullptr);
  return sum + elapsed;
}
static void withThreads(int threads) {
  k<<<1, threads>>>(); // expect: block-size error // launch: block=256 | block=2048
}
void throughACostlyHelper() {
  timed(withThreads, 256);
  timed(withThreads, 2048);
}

// The loop's result decides the return, so no input may get to the launch.
void behindNestedReturn(int n, bool strict) {
  int odd = 0;
  for (int i = 0; i < n; ++i)
    odd = odd * 3 | 1;
  if (n > 0) {
    if (odd & 1)
      return;
  } else if (odd == 0) {
    return;
  }
  k<<<1, 2048>>>(); // launch: block=2048 undecided (really unreached)
}

// A test that only stops the program lets the runs that matter through.
void behindFatalTests(int n, bool listed) {
  int best = 0;
  for (int i = 0; i < n; ++i)
    best = best * 3 + i;
  if (listed) {
    if (best < n)
      throw 1;
  } else if (best == n) {
    throw 2;
  }
  k<<<1, 2048>>>(); // expect: block-size error // launch: block=2048
}

template <int Threads> static void offer(int wanted) {
  if (wanted == Threads)
    k<<<1, Threads>>>(); // launch: block=1024 | block=2048 undecided
}
void offeredButNeverPicked(int n, const std::map<int, int> &sizes) {
  for (auto &[name, threads] : sizes) {
    offer<1024>(threads);
    offer<2048>(threads);
  }
}
