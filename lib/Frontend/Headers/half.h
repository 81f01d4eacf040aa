// The narrow floating-point types: their sizes, and conversions that let arithmetic parse.
#pragma once
#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__
#define __CUDA_BF16_TYPES_EXIST__

#define LAUNCHLINT_FLOAT(Name, Bits)                                                               \
  struct Name {                                                                                    \
    Name() = default;                                                                              \
    Name(double);                                                                                  \
    operator float() const;                                                                        \
    Name &operator+=(Name), &operator-=(Name), &operator*=(Name), &operator/=(Name);               \
    Bits __x;                                                                                      \
  }
#define LAUNCHLINT_PAIR(Name, Part)                                                                \
  struct alignas(4) Name {                                                                         \
    Name() = default;                                                                              \
    Name(Part, Part);                                                                              \
    Name operator+(Name) const, operator-(Name) const, operator*(Name) const, operator-() const;   \
    Name operator/(Name) const, &operator+=(Name), &operator-=(Name), &operator*=(Name);           \
    Part x, y;                                                                                     \
  }
LAUNCHLINT_FLOAT(__half, unsigned short);
LAUNCHLINT_PAIR(__half2, __half);
typedef __half half;
typedef __half2 half2;
__half __float2half(float), __float2half_rn(float);
float __half2float(__half);
float2 __half22float2(__half2);

#if defined(__LAUNCHLINT_HIP__) || defined(__LAUNCHLINT_PORTED__)
LAUNCHLINT_FLOAT(hip_bfloat16, unsigned short);
LAUNCHLINT_FLOAT(__hip_bfloat16, unsigned short);
LAUNCHLINT_PAIR(__hip_bfloat162, __hip_bfloat16);
#endif
#if !defined(__LAUNCHLINT_HIP__) || defined(__LAUNCHLINT_PORTED__)
// Ported code often says itself that one vendor's type is the other's.
#ifdef __LAUNCHLINT_PORTED__
typedef __hip_bfloat16 __nv_bfloat16;
typedef __hip_bfloat162 __nv_bfloat162;
#else
LAUNCHLINT_FLOAT(__nv_bfloat16, unsigned short);
LAUNCHLINT_PAIR(__nv_bfloat162, __nv_bfloat16);
#endif
LAUNCHLINT_FLOAT(__nv_fp8_e4m3, unsigned char);
LAUNCHLINT_FLOAT(__nv_fp8_e5m2, unsigned char);
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
typedef __half nv_half;
typedef __half2 nv_half2;
__nv_bfloat16 __float2bfloat16(float), __float2bfloat16_rn(float);
float __bfloat162float(__nv_bfloat16);
#endif

#undef LAUNCHLINT_FLOAT
#undef LAUNCHLINT_PAIR
