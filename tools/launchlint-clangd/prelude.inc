// What clangd reads first where there is no toolkit. It gives the built-in declarations, which are
// written for launchlint's own parser, the meaning that they need in Clang's CUDA mode.
#pragma clang system_header
#include "own/keywords.h"

#undef __host__
#undef __device__
#undef __global__
#undef __shared__
#undef __constant__
#undef __managed__
#undef __launch_bounds__
#undef __maxnreg__
#undef __cluster_dims__
#undef __block_size__
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __maxnreg__(...)
#define __cluster_dims__(...)
#define __block_size__(...)

// The declarations do not say on which side they run, so every function may run on both.
// Only <new> is exempt, because Clang declares its operators once for each side.
#pragma clang force_cuda_host_device begin
#include <stdlib.h>
#pragma clang force_cuda_host_device end
#include <new>
#pragma clang force_cuda_host_device begin
#include "own/prelude.h"

extern "C" unsigned __cudaPushCallConfiguration(dim3, dim3, size_t shared = 0, void *stream = 0);

#ifdef hipLaunchKernelGGL
#undef hipLaunchKernelGGL
#define hipLaunchKernelGGL(kernel, ...) __launchlint_launch((kernel), __VA_ARGS__)
#define __launchlint_launch(kernel, grid, block, shared, stream, ...)                              \
  kernel<<<grid, block, shared, stream>>>(__VA_ARGS__)
#endif
