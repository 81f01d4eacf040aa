// These come with CUDA 13's CUB, Thrust and cooperative groups, and files rely on that.
#pragma once

#if !defined(__HIP__) && defined(CUDART_VERSION) && CUDART_VERSION >= 13000
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#if __has_include(<cuda_fp4.h>)
#include <cuda_fp4.h>
#endif
#endif
