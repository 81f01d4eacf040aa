// RUN: %expect %s
// With no target named, what holds on only some of the defaults is a remark that lists them.
#include <cuda_runtime.h>

__global__ void work() {}
__global__ void __launch_bounds__(1024, 2) onSome() {}
// expect: bounds-min-blocks remark "1024 on sm_75" "1536 on sm_86, sm_89 and sm_120"
__global__ void __launch_bounds__(1024, 4) onAll() {} // expect: bounds-min-blocks warning
__global__ void __cluster_dims__(2) clustered() {}    // expect: cluster remark "sm_75" "sm_89"

void large() {
  cudaFuncSetAttribute(work, cudaFuncAttributeMaxDynamicSharedMemorySize, 80000);
  work<<<1, 128, 80000>>>(); // expect: shared-memory remark "65536 on sm_75"
}
void tooLargeForAny() {
  cudaFuncSetAttribute(work, cudaFuncAttributeMaxDynamicSharedMemorySize, 300000);
  work<<<1, 128, 300000>>>(); // expect: shared-memory error "300000"
}
void everywhere() { work<<<1, 2048>>>(); } // expect: block-size error "every target"
