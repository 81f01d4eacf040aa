// Vector types and dim3, unless the toolkit has declared them.
#if !defined(LAUNCHLINT_VECTORS_H) && !defined(__VECTOR_TYPES_H__)
#define LAUNCHLINT_VECTORS_H

#define LAUNCHLINT_VECTORS(Name, T)                                                                \
  struct Name##1 { T x; };                                                                         \
  struct alignas(2 * sizeof(T)) Name##2 { T x, y; };                                               \
  struct Name##3 { T x, y, z; };                                                                   \
  struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) Name##4 { T x, y, z, w; };                    \
  Name##1 make_##Name##1(T);                                                                       \
  Name##2 make_##Name##2(T, T);                                                                    \
  Name##3 make_##Name##3(T, T, T);                                                                 \
  Name##4 make_##Name##4(T, T, T, T)
LAUNCHLINT_VECTORS(char, signed char);
LAUNCHLINT_VECTORS(uchar, unsigned char);
LAUNCHLINT_VECTORS(short, short);
LAUNCHLINT_VECTORS(ushort, unsigned short);
LAUNCHLINT_VECTORS(int, int);
LAUNCHLINT_VECTORS(uint, unsigned);
LAUNCHLINT_VECTORS(long, long);
LAUNCHLINT_VECTORS(ulong, unsigned long);
LAUNCHLINT_VECTORS(longlong, long long);
LAUNCHLINT_VECTORS(ulonglong, unsigned long long);
LAUNCHLINT_VECTORS(float, float);
LAUNCHLINT_VECTORS(double, double);
#undef LAUNCHLINT_VECTORS

struct dim3 {
  unsigned x, y, z;
  constexpr dim3(unsigned vx = 1, unsigned vy = 1, unsigned vz = 1) : x(vx), y(vy), z(vz) {}
  constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
  constexpr operator uint3() const { return {x, y, z}; }
};

#endif
