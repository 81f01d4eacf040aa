// The extensions of CUDA and HIP. Those that stand for themselves are rewritten after
// preprocessing; they are macros so that `#ifdef` sees them.
#ifndef LAUNCHLINT_KEYWORDS_H
#define LAUNCHLINT_KEYWORDS_H

#define __host__ __host__
#define __device__ __device__
#define __global__ __global__
#define __shared__ __shared__
#define __constant__ __constant__
#define __managed__ __managed__
#define __launch_bounds__(...) __launch_bounds__(__VA_ARGS__)
#define __maxnreg__(...) __maxnreg__(__VA_ARGS__)
#define __cluster_dims__(...) __cluster_dims__(__VA_ARGS__)
#define __block_size__(...) __block_size__(__VA_ARGS__)
#define __tile_global__ __global__ __tile_global__()
#define __tile__ __device__

#define __forceinline__ __inline__
#define __noinline__
#define __inline_hint__
#define __grid_constant__
#define __nv_pure__
#define __local_maxnreg__(...)
#define __align__(n) __attribute__((aligned(n)))
#define __builtin_align__(n) __align__(n)
#define __int64 long long
#define __forceinline __inline__

// What the toolkit's own headers expect of the compiler.
#define CUDARTAPI
#define CUDARTAPI_CDECL
#define __annotate__(...)
#define __location__(...)
#define __cudart_builtin__
#define __device_builtin__
#define __device_builtin_surface_type__
#define __device_builtin_texture_type__
#define __specialization_static
#define __no_return__ __attribute__((noreturn))
#define __CUDA_ARCH_HAS_FEATURE__(feature) __CUDA_ARCH_FEAT_##feature

#endif
