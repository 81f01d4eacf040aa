// What nvcc and hipcc declare before the first line of a file.
#pragma once
#include "keywords.h"

// Ported code is built for the other vendor's GPUs, by that vendor's compiler.
#if defined(__LAUNCHLINT_HIP__) != defined(__LAUNCHLINT_PORTED__)
#define __HIP__ 1
#define __HIPCC__ 1
#else
#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ (CUDART_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDART_VERSION % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0
#define __CUDACC_RELAXED_CONSTEXPR__ 1
#endif

// libstdc++ spends much of its time on what no launch size needs: explicit instantiations,
// special functions and parallel algorithms.
#if __has_include(<bits/c++config.h>)
#include <bits/c++config.h>
#undef _GLIBCXX_EXTERN_TEMPLATE
#define _GLIBCXX_EXTERN_TEMPLATE 0
#define _GLIBCXX_BITS_SPECFUN_H 1
#define _PSTL_GLUE_ALGORITHM_DEFS_H
#define _PSTL_GLUE_MEMORY_DEFS_H
#define _PSTL_GLUE_NUMERIC_DEFS_H
#endif
// glibc would declare every mathematical function again for each `_FloatN` type.
#if defined(__GLIBC__) && __has_include(<bits/floatn.h>)
#include <bits/floatn.h>
#undef __HAVE_FLOAT32
#undef __HAVE_FLOAT64
#undef __HAVE_FLOAT32X
#undef __HAVE_FLOAT64X
#endif
#include <assert.h>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <math.h>
#include <new>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <utility>

#if defined(__LAUNCHLINT_HIP__) || defined(__LAUNCHLINT_PORTED__)
#include "hip.h"
#endif
#if defined(__LAUNCHLINT_RUNTIME__)
#include __LAUNCHLINT_RUNTIME__
#elif !defined(__LAUNCHLINT_HIP__) || defined(__LAUNCHLINT_PORTED__)
#include "cuda.h"
#endif
#include "device.h"

#ifndef __HIP__
#define __CUDACC_EXTENDED_LAMBDA__ 1
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false
#endif
#ifdef CUDART_VERSION
#include "removed.h"
#endif
