// A failure is a warning when the build embeds PTX that newer GPUs can run.
// RUN: not %launchlint %s -- -gencode arch=compute_75,code=sm_75 | FileCheck %s -DLEVEL=error
// RUN: not %launchlint %s -- -gencode arch=compute_75,code=compute_75 \
// RUN:   | FileCheck %s -DLEVEL=warning --check-prefixes=CHECK,PTX
// RUN: not %launchlint %s -- -arch=sm_75 | FileCheck %s -DLEVEL=warning --check-prefixes=CHECK,PTX
// RUN: not %launchlint %s --arch=sm_75 | FileCheck %s -DLEVEL=error
#include <cuda_runtime.h>

__global__ void work() {}
void fitsNewerGpus() {
  cudaFuncSetAttribute(work, cudaFuncAttributeMaxDynamicSharedMemorySize, 80000);
  work<<<1, 128, 80000>>>();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: [[LEVEL]]: 80000 bytes
  // PTX: note: newer GPUs can run it from the PTX
}
void fitsNone() { work<<<1, 2048>>>(); }
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: error: block of 2048
