// RUN: %expect %s
// A failure on only some GPUs softens when a test that cannot be seen through may be choosing them.
// arch: sm_86
#include <cuda_runtime.h>

template <int Id> __global__ void work(int n) {}
#define LAUNCH(id, bytes)                                                                          \
  cudaFuncSetAttribute(work<id>, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);              \
  work<id><<<1, 128, bytes>>>(n)

bool hasLargeTiles();
extern int tier;

void untested(int n) { LAUNCH(0, 160000); } // expect: shared-memory error
void byCall(int n) {
  if (hasLargeTiles()) {
    LAUNCH(1, 160000); // expect: shared-memory remark "may be choosing"
  }
}
void byGlobal(int n) {
  if (tier > 1) {
    LAUNCH(2, 160000); // expect: shared-memory remark
  }
}
void byName(int n, int computeCapability) {
  if (computeCapability == 80) {
    LAUNCH(3, 160000); // expect: shared-memory remark
  }
}
void byFlag(int n, bool fast) {
  if (fast) {
    LAUNCH(4, 160000); // expect: shared-memory warning "may be choosing"
  }
}
void bySize(int n) {
  if (n > 4096) {
    LAUNCH(5, 160000); // expect: shared-memory error
  }
}
void failsOnEveryGpu(int n) {
  if (hasLargeTiles()) {
    LAUNCH(6, 1 << 20); // expect: shared-memory error
  }
}
void seenThrough(int n) {
  cudaDeviceProp prop;
  cudaGetDeviceProperties(&prop, 0);
  if (prop.major == 8 && prop.minor == 0) {
    LAUNCH(7, 160000);
  } else if (prop.major == 8) {
    LAUNCH(8, 160000); // expect: shared-memory error
  }
}
