// RUN: %expect %s
// HIP's bounds as Clang 22.1.8 took them. It warned of a second argument on just the targets that
// are named here, and silently replaced a first one that is out of range with 1024.
// arch: gfx906,gfx942,gfx1100
#include <hip/hip_runtime.h>

__global__ void __launch_bounds__(-1) negative() {} // expect: bounds-max-threads warning
__global__ void __launch_bounds__(1024) atLimit() {}
__global__ void __launch_bounds__(1025) oneOver() {} // expect: bounds-max-threads warning
__global__ void __launch_bounds__(2048) twice() {}   // expect: bounds-max-threads warning
__global__ void __launch_bounds__(256, 0) noWaves() {}
__global__ void __launch_bounds__(1024, 1) oneWave() {}
__global__ void __launch_bounds__(256, 8) eight() {}
__global__ void __launch_bounds__(1024, 8) eightOfLargeBlocks() {}
__global__ void __launch_bounds__(256, 9) nine() {}
// expect: bounds-min-blocks warning "limit of 8 on gfx942;"
__global__ void __launch_bounds__(256, 11) eleven() {}
// expect: bounds-min-blocks warning "limit of 10 on gfx906, 8 on gfx942;"
__global__ void __launch_bounds__(256, 17) seventeen() {}
// expect: bounds-min-blocks warning "limit of 10 on gfx906, 8 on gfx942, 16 on gfx1100;"

// CUDA's spelling of the attribute left the largest block at 1024.
__global__ void __attribute__((launch_bounds(128, 2))) cudaSpelling() {}
void run() { cudaSpelling<<<1, 1024>>>(); }
