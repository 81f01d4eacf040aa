// Declarations of system headers are kept however they are reached, and targets stay apart for
// every difference that a kernel can see.
// RUN: split-file %s %t
// RUN: not %launchlint --no-cache --arch=sm_80 %t/reached.cu -- -isystem %t/system | FileCheck %s --check-prefix=REACHED
// RUN: not %launchlint --no-cache --arch=sm_75,sm_80 %t/targets.cu | FileCheck %s --check-prefix=TARGETS --implicit-check-not=sm_75
// RUN: not %launchlint --no-cache --arch=sm_80 %t/helpers.cu | FileCheck %s --check-prefix=HELPERS --implicit-check-not=error:
// HELPERS-DAG: helpers.h:{{.*}} error: {{.*}}4096{{.*}} [launch-block-size]
// HELPERS-DAG: helpers.cu:{{.*}} error: {{.*}}2048{{.*}} [launch-block-size]
// REACHED-COUNT-9: error: {{.*}}2048{{.*}} [launch-block-size]
// TARGETS: error: {{.*}}65536{{.*}}sm_80
// clang-format off

//--- system/library.h
namespace library {
constexpr int First = 1, Second = 2048;
constexpr int inner() { return 2048; }
constexpr int outer() { return inner(); }
enum { Enumerator = 2048 };
struct Base { static constexpr int Value = 2048; };
struct Derived final : Base {};
template <class T> struct Trait { static constexpr int Value = 1; };
template <> struct Trait<int(char)> { static constexpr int Value = 2048; };
typedef struct { char Bytes[2048]; } Unnamed, *Pointer;
struct Pair {
  int A, B;
  constexpr Pair();
};
constexpr Pair::Pair() : A{1}, B{2048} {}
constexpr int operator~(Base) { return 2048; }
typedef int (*Callback)(int);
}

//--- reached.cu
#include <library.h>
__global__ void k() {}
void a() { k<<<1, library::Second>>>(); }
void b() { constexpr int N = library::outer(); k<<<1, N>>>(); }
void c() { k<<<1, library::Enumerator>>>(); }
void d() { k<<<1, library::Derived::Value>>>(); }
void e() { k<<<1, library::Trait<int(char)>::Value>>>(); }
void f() { k<<<1, sizeof(*library::Pointer())>>>(); }
void g() { k<<<1, sizeof(char[library::Pair().B])>>>(); }
void h() { k<<<1, sizeof(char[~library::Derived()])>>>(); }
void i() { k<<<1, sizeof(library::Callback) * 256>>>(); }

//--- targets.cu
#ifdef __CUDA_ARCH__
#define ARCH __CUDA_ARCH__
#else
#define ARCH 0
#endif
__device__ constexpr int bytesFor(int Arch) { return Arch >= 800 ? 65536 : 16; }
__device__ char inner() {
  constexpr int Bytes = bytesFor(ARCH);
  __shared__ char Tile[Bytes];
  return Tile[threadIdx.x];
}
__device__ char outer() { return inner(); }
__global__ void k(char *Out) {
  printf("%d", ARCH);
  *Out = outer();
}

//--- helpers.h
__global__ void k() {}
static int Threads = 8192;
inline void shrink() { Threads = 32; }
inline void launch(int N) { k<<<1, N>>>(); }
inline void unused() { launch(4096); }
UNKNOWN_MACRO(x) struct Sizes { static constexpr int Block = 2048; };

//--- helpers.cu
#include "helpers.h"
void changed() { k<<<1, Threads>>>(); }
void afterMacro() { k<<<1, Sizes::Block>>>(); }
