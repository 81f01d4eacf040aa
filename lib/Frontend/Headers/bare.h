// The little of the C and C++ libraries that launch sizes use, for a machine that has neither.
#pragma once
#include <limits.h>
#include <stddef.h>
#include <stdint.h>

extern "C" {
[[noreturn]] void abort();
[[noreturn]] void exit(int);
[[noreturn]] void __assert_fail(const char *, const char *, unsigned, const char *);
int printf(const char *, ...);
void *malloc(size_t);
void *memset(void *, int, size_t);
double ceil(double), floor(double), round(double), sqrt(double), log2(double), pow(double, double);
float ceilf(float), floorf(float), roundf(float), sqrtf(float), log2f(float), powf(float, float);
}

#ifdef NDEBUG
#define assert(...) void(0)
#else
#define assert(...) ((__VA_ARGS__) ? void(0) : __assert_fail(#__VA_ARGS__, "", 0, ""))
#endif

namespace std {
using ::abort, ::exit, ::ceil, ::floor, ::round, ::sqrt, ::log2, ::pow;
using ::int8_t, ::int16_t, ::int32_t, ::int64_t, ::uint8_t, ::uint16_t, ::uint32_t, ::uint64_t;
using ::ptrdiff_t, ::size_t;
template <class T> constexpr const T &min(const T &a, const T &b) { return b < a ? b : a; }
template <class T> constexpr const T &max(const T &a, const T &b) { return a < b ? b : a; }
template <class T> constexpr const T &clamp(const T &value, const T &low, const T &high) {
  return min(max(value, low), high);
}
template <class T> void swap(T &, T &);
} // namespace std
