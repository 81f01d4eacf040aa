// A long file is parsed only as far as its launches and kernels reach. Each value here gets to its
// launch without being named on the way, or differs by target in a way that is easy to miss.
// RUN: rm -rf %t && mkdir %t && %python %S/Inputs/padding.py > %t/padding.h
// RUN: %expect %s -I%t
// RUN: %expect %s -I%t --no-shortcuts
// arch: sm_75,sm_80
#include "padding.h"
#include <array>
#include <tuple>

__global__ void plain() {}

struct Size {
  int Threads;
};
Size operator*(Size A, int B) { return {A.Threads * B}; }
void byOperator() { plain<<<1, (Size{512} * 3).Threads>>>(); } // expect: block-size error "1536"

struct Base {
  virtual int threads() const { return 32; }
};
struct Derived : Base {
  int threads() const { return 1056; }
};
void byOverride() {
  Derived Made;
  const Base &Seen = Made;
  plain<<<1, Seen.threads()>>>(); // expect: block-size error "1056"
}

int padded(int Threads, int Extra = 64);
int padded(int Threads, int Extra) { return Threads + Extra; }
void byDefault() { plain<<<1, padded(1024)>>>(); } // expect: block-size error "1088"

enum { Wide = 1120 };
void byEnumerator() { plain<<<1, Wide>>>(); } // expect: block-size error "1120"

void byLibrary() {
  auto [Blocks, Threads] = std::make_tuple(1, std::array<int, 2>{32, 1152}[1]);
  plain<<<Blocks, Threads>>>(); // expect: block-size error "1152"
}

// Code that no launch calls may still write these.
static int Tuned = 2048;
void tune() { Tuned = 256; }
void byGlobal() { plain<<<1, Tuned>>>(); }

class Launcher {
public:
  void shrink() { Threads = 256; }
  void go() { plain<<<1, Threads>>>(); }

private:
  int Threads = 2048;
};

#if __CUDA_ARCH__ >= 800
#define ROWS 64
#else
#define ROWS 256
#endif

// The body's text is the same for both targets, and only a macro in it is not.
__device__ constexpr int rows() { return ROWS; }
template <class T> __global__ void __launch_bounds__(rows()) bounded(T) {}
template <class T> void deep(T Value) {
  bounded<<<1, 128>>>(Value); // expect: exceeds-bounds "sm_80"
}
template <class T> void shallow(T Value) { deep(Value); }
void byTemplates() { shallow(1.0F); }

// The kernel never names the code that it runs.
struct Stage {
  __device__ void operator()(float *Data) const {
    __shared__ float Tile[ROWS];
    Tile[threadIdx.x] = *Data;
    *Data = Tile[0];
  }
};
template <class Step> __global__ void apply(Step Each, float *Data) { Each(Data); }
void byFunctor(float *Data) { apply<<<1, 128>>>(Stage(), Data); } // expect: block-mismatch "sm_80"

// No pass instantiates this kernel.
template <int Scale, class T> __global__ void __launch_bounds__(ROWS *Scale) loose(T *) {}
template <class T> void never(T *Data) {
  loose<2, T><<<1, 256>>>(Data); // expect: exceeds-bounds "sm_80"
}

struct Constructed {
  int Threads = 2048;
  UNDECLARED_CONSTRUCTOR(Constructed) { Threads = 256; }
};
void byUndeclaredMacro() { plain<<<1, Constructed().Threads>>>(); }
