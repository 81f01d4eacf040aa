// RUN: %expect %s
// Attributes as nvcc 13.0.88 took them for sm_86: it refused those with an error, and warned of the rest.
// arch: sm_86

__global__ void __launch_bounds__(2048) wholeSm() {}        // expect: bounds-max-threads warning
__global__ void __launch_bounds__(1024, 2) twoBlocks() {}   // expect: bounds-min-blocks warning
__global__ void __launch_bounds__(256, 1, 2) upToTwo() {}   // expect: cluster error
__global__ void __cluster_dims__(2, 1, 1) pair() {}         // expect: cluster error
