// A refusal that the code expects and handles is a remark. One that it only reports is an error.
// RUN: %expect %s
// arch: sm_86
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
__global__ void k() {}
__global__ void __launch_bounds__(256) narrow() {}
__global__ void staged() {
  __shared__ char tile[40960];
  tile[threadIdx.x] = 1;
  printf("%d", tile[0]);
}
void onTheHost(), releaseBuffers();
struct Failure {};
static void check(cudaError_t status) { if (status != cudaSuccess) throw Failure(); }

namespace expected {
void skips() {
  for (int threads : {256, 512}) {
    narrow<<<1, threads>>>(); // expect: exceeds-bounds remark "expects the refusal"
    if (cudaGetLastError() != cudaSuccess)
      continue;
  }
}
void halves() {
  int threads = 1024;
  do {
    narrow<<<1, threads>>>(); // expect: exceeds-bounds remark
    threads /= 2;
  } while (cudaGetLastError() != cudaSuccess && threads >= 32);
}
void fallsBack() {
  if (cudaLaunchKernel((void *)k, 1, 2048, nullptr, 0, 0)) // expect: block-size remark
    onTheHost();
}
void fallsThrough() {
  k<<<1, 2048>>>(); // expect: block-size remark
  if (cudaGetLastError() == cudaSuccess)
    return;
  onTheHost();
}
void catches() {
  try {
    k<<<1, 2048>>>(); // expect: block-size remark
    check(cudaGetLastError());
  } catch (const Failure &) {
    k<<<2, 1024>>>();
  }
}
bool supportsWideBlocks() {
  k<<<1, 2048>>>(); // expect: block-size remark
  return cudaGetLastError() == cudaSuccess;
}
void asserted() {
  k<<<1, 2048>>>(); // expect: block-size remark
  assert(cudaGetLastError() != cudaSuccess);
}
void byAFramework() {
  k<<<1, 2048>>>(); // expect: block-size remark
  EXPECT_NE(cudaGetLastError(), cudaSuccess);
}
bool byItsCode() {
  k<<<1, 2048>>>(); // expect: block-size remark
  return cudaGetLastError() == cudaErrorInvalidConfiguration;
}
} // namespace expected

namespace reported {
void stops() {
  k<<<1, 2048>>>(); // expect: block-size error
  if (cudaGetLastError() != cudaSuccess)
    exit(1);
}
int passesItOn() {
  k<<<1, 2048>>>(); // expect: block-size error
  if (cudaGetLastError() != cudaSuccess) {
    puts("launch failed");
    releaseBuffers();
    return -1;
  }
  return 0;
}
void demandsSuccess() {
  k<<<1, 2048>>>(); // expect: block-size error
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
}
} // namespace reported

namespace optIns {
constexpr auto OptIn = cudaFuncAttributeMaxDynamicSharedMemorySize;
void byTheLastError() {
  int bytes = 192 * 1024;
  cudaFuncSetAttribute(k, OptIn, bytes);
  if (cudaGetLastError() != cudaSuccess)
    bytes = 48 * 1024;
  k<<<1, 32, bytes>>>();
}
void byAnException() {
  int bytes = 192 * 1024;
  try { check(cudaFuncSetAttribute(k, OptIn, bytes)); } catch (const Failure &) { bytes = 1024; }
  k<<<1, 32, bytes>>>();
}
// The static memory is what gets it refused.
void withStaticMemory() {
  if (cudaFuncSetAttribute(staged, OptIn, 90000) == cudaSuccess)
    staged<<<1, 32, 90000>>>();
}
} // namespace optIns

namespace throwing {
struct Exception {};
void start(int threads) {
  k<<<1, threads>>>(); // expect: block-size remark "2048" // expect: block-size remark "2049"
  if (cudaGetLastError() != cudaSuccess)
    throw Exception();
}
void withItsType() { EXPECT_THROW(start(2048), throwing::Exception); }
void inBraces() { EXPECT_ANY_THROW({ start(2049); }); }
void byLauncher() {
  try {
    FBGEMM_LAUNCH_KERNEL(k, 1, 2050, 0, 0); // expect: block-size remark
  } catch (...) {
    FBGEMM_LAUNCH_KERNEL(k, 4, 512, 0, 0);
  }
}
void byLaunchersStatus() {
  auto status = tensorflow::GpuLaunchKernel(k, 1, 2051, 0, 0); // expect: block-size remark
  if (!status.ok())
    k<<<4, 512>>>();
}
// The block is 0 if the shared memory does not fit.
void byOccupancy(int width) {
  int blocks, threads;
  cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, k, width * 64);
  if (threads != 0)
    k<<<blocks, threads, width * 64>>>();
}
void ignoresOccupancy(int width) {
  int blocks, threads;
  cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, k, width * 64);
  k<<<1, 256, width * 64>>>(); // expect: shared-memory warning "width = 1585"
}
} // namespace throwing
