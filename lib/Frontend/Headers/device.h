// What device code has without including anything. A function left out is a stand-in to the
// parser; these are here because their result types let templates be instantiated.
#pragma once

extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
extern const int warpSize;

#define LAUNCHLINT_MIN_MAX(Result, A, B) Result min(A, B), max(A, B)
#define LAUNCHLINT_MIN_MAX_OF_WIDTH(T)                                                             \
  LAUNCHLINT_MIN_MAX(T, T, T);                                                                     \
  LAUNCHLINT_MIN_MAX(unsigned T, unsigned T, unsigned T);                                          \
  LAUNCHLINT_MIN_MAX(unsigned T, T, unsigned T);                                                   \
  LAUNCHLINT_MIN_MAX(unsigned T, unsigned T, T)
LAUNCHLINT_MIN_MAX_OF_WIDTH(int);
LAUNCHLINT_MIN_MAX_OF_WIDTH(long);
LAUNCHLINT_MIN_MAX_OF_WIDTH(long long);
LAUNCHLINT_MIN_MAX(float, float, float);
LAUNCHLINT_MIN_MAX(double, double, double);
LAUNCHLINT_MIN_MAX(double, float, double);
LAUNCHLINT_MIN_MAX(double, double, float);
#undef LAUNCHLINT_MIN_MAX
#undef LAUNCHLINT_MIN_MAX_OF_WIDTH
unsigned umin(unsigned, unsigned), umax(unsigned, unsigned);
long long llmin(long long, long long), llmax(long long, long long);

void __syncthreads(), __syncwarp(unsigned long long mask = 0xffffffff);
void __threadfence(), __threadfence_block(), __threadfence_system();
int __syncthreads_count(int), __syncthreads_and(int), __syncthreads_or(int);
[[noreturn]] void __trap();

#ifdef __HIPCC__
typedef unsigned long long __launchlint_lanes;
#else
typedef unsigned __launchlint_lanes;
#endif
__launchlint_lanes __activemask(), __ballot(int), __ballot_sync(__launchlint_lanes mask, int);
int __all(int), __all_sync(__launchlint_lanes mask, int);
int __any(int), __any_sync(__launchlint_lanes mask, int);

#define LAUNCHLINT_SHUFFLE(Name)                                                                   \
  template <class T, class Lane> T Name(T, Lane, int width = warpSize);                            \
  template <class T, class Lane>                                                                   \
  T Name##_sync(__launchlint_lanes mask, T, Lane, int width = warpSize)
LAUNCHLINT_SHUFFLE(__shfl);
LAUNCHLINT_SHUFFLE(__shfl_up);
LAUNCHLINT_SHUFFLE(__shfl_down);
LAUNCHLINT_SHUFFLE(__shfl_xor);
#undef LAUNCHLINT_SHUFFLE
template <class T> __launchlint_lanes __match_any_sync(__launchlint_lanes mask, T);
template <class T> __launchlint_lanes __match_all_sync(__launchlint_lanes mask, T, int *);
template <class T> T __reduce_add_sync(__launchlint_lanes mask, T);
template <class T> T __reduce_min_sync(__launchlint_lanes mask, T);
template <class T> T __reduce_max_sync(__launchlint_lanes mask, T);

// A project's own overloads, templates too, are more specialised than these.
#define LAUNCHLINT_ATOMIC(Name) template <class T, class... Values> T Name(T *, Values...)
LAUNCHLINT_ATOMIC(atomicAdd);
LAUNCHLINT_ATOMIC(atomicSub);
LAUNCHLINT_ATOMIC(atomicExch);
LAUNCHLINT_ATOMIC(atomicMin);
LAUNCHLINT_ATOMIC(atomicMax);
LAUNCHLINT_ATOMIC(atomicInc);
LAUNCHLINT_ATOMIC(atomicDec);
LAUNCHLINT_ATOMIC(atomicAnd);
LAUNCHLINT_ATOMIC(atomicOr);
LAUNCHLINT_ATOMIC(atomicXor);
LAUNCHLINT_ATOMIC(atomicCAS);
#undef LAUNCHLINT_ATOMIC

template <class T> T __ldg(const T *);
template <class T> T __ldca(const T *);
template <class T> T __ldcg(const T *);
template <class T> T __ldcs(const T *);

int __clz(int), __clzll(long long), __ffs(int), __ffsll(long long);
int __popc(unsigned), __popcll(unsigned long long), __mul24(int, int), __float_as_int(float);
unsigned __brev(unsigned), __umul24(unsigned, unsigned), __umulhi(unsigned, unsigned);
unsigned __float_as_uint(float), __byte_perm(unsigned, unsigned, unsigned);
float __int_as_float(int), __uint_as_float(unsigned), __fdividef(float, float), __saturatef(float);
long long __double_as_longlong(double), clock64();
double __longlong_as_double(long long);
size_t __cvta_generic_to_shared(const void *);
#if !__GLIBC__ || (__GLIBC__ == 2 && __GLIBC_MINOR__ < 42)
float rsqrtf(float);
double rsqrt(double);
#endif
