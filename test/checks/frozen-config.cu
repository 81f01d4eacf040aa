// RUN: %expect %s
// arch: sm_90
#include <cuda_runtime.h>
#include <vector>

__global__ void work(int n) {}
static int divUp(int a, int b) { return (a + b - 1) / b; }

namespace fires {
void grid(int n) {
  static const dim3 grid(divUp(n, 256)); // expect: frozen-config "drop 'static'"
  work<<<grid, 256>>>(n);                // expect: frozen-config warning "'grid'" "first call"
}
void throughLocals(int channels) {
  int padded = divUp(channels, 32) * 32;
  static size_t bytes = padded * sizeof(float);
  size_t both = 2 * bytes;
  cudaLaunchKernel((void *)work, 1, 32, nullptr, both, 0); // expect: frozen-config warning "'bytes'"
}
static int blocksFor(int n) {
  static int blocks = divUp(n, 128);
  return blocks;
}
void inHelper(int n) { work<<<blocksFor(n), 128>>>(n); } // expect: frozen-config warning "'blocks'"
void fromContainer(const std::vector<float> &x) {
  static int blocks = divUp(x.size(), 256);
  work<<<blocks, 256>>>(0); // expect: frozen-config warning "'blocks'"
}
struct Problem { int rows; };
void fromMember(const Problem &problem) {
  static const dim3 grid(problem.rows);
  work<<<grid, 256>>>(0); // expect: frozen-config warning "'grid'"
}
} // namespace fires

namespace silent {
void constant(int n) {
  static const int threads = 256;
  work<<<divUp(n, threads), threads>>>(n);
}
int processorsOf(int device);
void ofTheDevice(int device, int n) {
  static const int processors = processorsOf(device);
  work<<<processors, 256>>>(n);
}
void keptUpToDate(int n) {
  static int largest = n;
  if (n > largest)
    largest = n;
  work<<<divUp(largest, 256), 256>>>(n);
}
void noSize(int n) {
  static const int first = n;
  work<<<1, 256>>>(first);
}
static void alwaysTheSame(int n) {
  static const int blocks = divUp(n, 256);
  work<<<blocks, 256>>>(n);
}
void twice() { alwaysTheSame(4096), alwaysTheSame(4096); }
template <int N> void perInstantiation() {
  static const int blocks = divUp(N, 256);
  work<<<blocks, 256>>>(N);
}
void instantiates() { perInstantiation<512>(), perInstantiation<4096>(); }
void ofItsProperties(const cudaDeviceProp &prop, int n) {
  static const int blocks = 4 * prop.multiProcessorCount;
  work<<<blocks, 256>>>(n);
}
void namedLikeTheDevice(int numSMs, int n) {
  static const int blocks = 4 * numSMs;
  work<<<blocks, 256>>>(n);
}
} // namespace silent

void computeUnits(int cuCount) {
  static int blocks = cuCount * 4;
  work<<<blocks, 256>>>(0);
}

void keepsCapacity(int n) {
  static const int capacity = n;
  if (n > capacity)
    return;
  work<<<(capacity + 255) / 256, 256>>>(n);
}
void testsOnlyItself(int n) {
  static const int first = n;
  if (first > 0 && n > 0)
    work<<<(first + 255) / 256, 256>>>(n); // expect: frozen-config warning
}
