// Guards that are no plain `if` still keep inputs and sizes from a launch.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_80
#include <missing/logging.h>
__global__ void k() {}

void compared(int n) {
  if (n > 4096)
    return;
  CHECK_LE(n, 1024) << "too long: " << n;
  k<<<1, n>>>(); // launch: block=0..1024
}
void comparedLoosely(int n) {
  CHECK_LE(n, 2048) << "too long";
  k<<<1, n>>>(); // expect: block-size warning "n = 1025" // launch: block=0..2048
}
void logged(int n) {
  if (n > 1024)
    LOG(FATAL) << "too long";
  if (n <= 4096)
    k<<<1, n>>>(); // launch: block=0..4096 undecided
}
void onlyLogged(int n) {
  if (n > 1024)
    LOG(INFO) << "long";
  if (n <= 4096)
    k<<<1, n>>>(); // expect: block-size warning "n = 1025" // launch: block=0..4096
}

void probed() {
  for (int threads = 1024; threads >= 32; threads /= 2) {
    int blocks = 0;
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, k, threads, threads * 256);
    if (blocks > 0)
      return k<<<blocks, threads, threads * 256>>>();
      // launch: overall grid=? block=32..1024 shared=8192..262144 undecided
  }
}

void listedSizes(int width) {
  switch (width) {
  case 16:
  case 1024:
    k<<<width / 32, 32>>>(); // expect: zero-dimension error
    // launch: grid=0 block=32 | grid=32 block=32
  }
}

static cudaLaunchConfig_t withClusterFrom(int least, cudaLaunchAttribute &cluster) {
  int major;
  cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0);
  cluster.id = cudaLaunchAttributeClusterDimension;
  cluster.val.clusterDim = {2, 1, 1};
  cudaLaunchConfig_t config = {64, 128};
  if (major >= least) {
    config.attrs = &cluster;
    config.numAttrs = 1;
  }
  return config;
}
void clusters() {
  cudaLaunchAttribute cluster;
  cudaLaunchConfig_t right = withClusterFrom(9, cluster), wrong = withClusterFrom(8, cluster);
  cudaLaunchKernelEx(&right, k); // launch: grid=64 block=128
  cudaLaunchKernelEx(&wrong, k); // expect: cluster error "none on sm_80"
  // launch: grid=64 block=128
}

void listedEmpty(int width) {
  if (width == 0 || width == 64)
    k<<<width / 32, 32>>>(); // expect: zero-dimension remark "width = 0"
    // launch: grid=0 block=32 | grid=2 block=32
}

enum Mode { Plain, Shared };
void firstEnumerator(Mode mode) {
  switch (mode) {
  case Plain:
    k<<<1, 2048>>>(); // expect: block-size error // launch: block=2048
    break;
  case Shared:
    break;
  }
}

bool matches(const char *, const char *);
static bool hasFlag(int count, char **words, const char *flag) {
  bool found = false;
  for (int i = 1; i < count; ++i)
    if (matches(words[i], flag))
      found = true;
  return found;
}
void behindFlag(int count, char **words) {
  if (hasFlag(count, words, "help"))
    return;
  k<<<1, 2048>>>(); // expect: block-size error // launch: block=2048
}

void afterLoopThatMayStop(int n, const int *sizes) {
  for (int i = 0; i < 100000; ++i)
    if (n > 0 && sizes[i] > n)
      throw i;
  k<<<1, 2048>>>(); // expect: block-size error // launch: block=2048
}
