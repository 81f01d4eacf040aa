// These come with CUDA 13's CUB, Thrust and cooperative groups, and files rely on that. Without
// a toolkit the version is not known, and code for an older one may have a `half` of its own.
#pragma once

#if defined(__LAUNCHLINT_RUNTIME__) && CUDART_VERSION >= 13000
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp4.h>
#include <cuda_fp8.h>
#endif
