// A size that is written through another name must not keep its old value.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_90
#include <algorithm>
#include <array>
#include <cstring>
#include <functional>
#include <memory>
#include <tuple>
#include <vector>
__global__ void k() {}
void keep(int *), keepConst(const int *), keepReference(int &), poke();
int *elsewhere();

void sameReferenceTwice(int &a, int &b) { a = 2048; b = 256; k<<<1, a>>>(); }
// launch: block=? (256 or 2048)

int shared3;
void resultMayBeGlobal() { shared3 = 2048; *elsewhere() = 256; k<<<1, shared3>>>(); }
// launch: block=?

void keptPointer() { int n; keep(&n); n = 2048; poke(); k<<<1, n>>>(); } // launch: block=?

void keptReference() { int n; keepReference(n); n = 2048; poke(); k<<<1, n>>>(); }
// launch: block=?

void keptPointerComesBack() { int n; keep(&n); n = 2048; *elsewhere() = 256; k<<<1, n>>>(); }
// launch: block=?

void referenceParameterIsShared(int &n) { n = 2048; poke(); k<<<1, n>>>(); } // launch: block=?

void unknownIndex(int i) { int n[2] = {2048, 2048}; n[i] = 256; k<<<1, n[i]>>>(); }
// launch: block=? (really 256)

void eitherPointer(bool c) { int a = 2048, b = 2048; *(c ? &a : &b) = 256; k<<<1, c ? a : b>>>(); }
// launch: block=256

void throughInteger() { int n = 2048; *(int *)(size_t)&n = 256; k<<<1, n>>>(); }
// launch: block=? (really 256)

void throughBytes() { int n = 2048; ((char *)&n)[1] = 1; k<<<1, n>>>(); }
// launch: block=? (really 256)

void reinterpreted() { int n = 2048; reinterpret_cast<unsigned &>(n) = 256; k<<<1, n>>>(); }
// launch: block=? (really 256)

void firstField() { dim3 b(2048); *(unsigned *)&b = 256; k<<<1, b>>>(); }
// launch: block=?x?x? (really 256)

void nextField() { dim3 b(32, 2048); (&b.x)[1] = 2; k<<<1, b>>>(); }
// launch: block=?x?x? (really 32x2)

void copiedBytes() { int n = 2048, m = 256; memcpy(&n, &m, sizeof n); k<<<1, n>>>(); }
// launch: block=256

void copiedPointer() {
  int n = 2048, *p = &n, *q;
  memcpy(&q, &p, sizeof p);
  n = 2048;
  *q = 256;
  k<<<1, n>>>(); // launch: block=256
}

void fromDevice(int *d) {
  int n = 2048;
  cudaMemcpy(&n, d, 4, cudaMemcpyDeviceToHost);
  k<<<1, n>>>(); // launch: block=?
}

void fromDeviceLater(int *d) {
  int n;
  cudaMemcpyAsync(&n, d, 4, cudaMemcpyDeviceToHost);
  cudaDeviceSynchronize();
  k<<<1, n>>>(); // launch: block=?
}

__global__ void count(int *n) { *n = 256; }
void writtenByKernel() {
  int *n;
  cudaMallocManaged(&n, sizeof *n);
  *n = 0;
  count<<<1, 1>>>(n); // launch: block=1
  cudaDeviceSynchronize();
  k<<<1, *n>>>(); // launch: block=? (really 256)
}

__managed__ int managed;
__global__ void countManaged() { managed = 256; }
void managedVariable() {
  managed = 0;
  countManaged<<<1, 1>>>(); // launch: block=1
  cudaDeviceSynchronize();
  k<<<1, managed>>>(); // launch: block=? (really 256)
}

__global__ void countRegistered(int *n) { *n = 256; }
void registeredMemory() {
  int n = 0;
  countRegistered<<<1, 1>>>(&n); // launch: block=1
  cudaDeviceSynchronize();
  k<<<1, n>>>(); // launch: block=?
}

void memberPointer() { dim3 b(2048); unsigned dim3::*m = &dim3::x; b.*m = 256; k<<<1, b>>>(); }
// launch: block=?x?x? (really 256)

struct Shrinks { int n = 2048; void shrink() { n = 256; } };
void methodPointer() { Shrinks s; auto m = &Shrinks::shrink; (s.*m)(); k<<<1, s.n>>>(); }
// launch: block=? (really 256)

void unionMember() { union { int a; unsigned b; } u; u.a = 2048; u.b = 256; k<<<1, u.a>>>(); }
// launch: block=? (really 256)

void anonymousUnion() {
  struct {
    union {
      int a, b;
    };
    union {
      int c, d;
    };
  } u;
  u.a = 256;
  u.c = 2048;
  k<<<1, u.a>>>(); // launch: block=? (really 256)
}

void unionOfZero() { union U { int a; short b[2]; }; U u = {256}; k<<<1, u.b[0]>>>(); }
// launch: block=? (really 256)

void bitField() { struct { unsigned n : 9; } s = {0}; s.n = 2048 + 256; k<<<1, s.n>>>(); }
// launch: block=? (really 256)

void bitFieldResult() {
  struct {
    unsigned n : 9;
  } s = {0};
  int m = 2304;
  int n = (s.n = m);
  k<<<1, n>>>(); // launch: block=? (really 256)
}

void referenceWrapper() {
  int n = 2048;
  auto r = std::ref(n);
  n = 2048;
  r.get() = 256;
  k<<<1, n>>>(); // launch: block=256
}

void iteratorIsKept() {
  std::vector<int> v{1};
  auto i = v.begin();
  v[0] = 2048;
  *i = 256;
  k<<<1, v[0]>>>(); // launch: block=256
}

void freeBegin() { int v[1]; auto i = std::begin(v); v[0] = 2048; *i = 256; k<<<1, v[0]>>>(); }
// launch: block=256

void sorted() { std::array<int, 2> v{2048, 256}; std::sort(v.begin(), v.end()); k<<<1, v[0]>>>(); }
// launch: block=256

void filled() { int v[2] = {2048, 2048}; std::fill(v, v + 2, 256); k<<<1, v[1]>>>(); }
// launch: block=? (really 256)

void sharedOwner() {
  auto a = std::make_shared<int>(1);
  auto b = a;
  *a = 2048;
  *b = 256;
  k<<<1, *a>>>(); // launch: block=256
}

void tied() { int a = 2048, b = 1; auto t = std::tie(a, b); std::get<0>(t) = 256; k<<<1, a>>>(); }
// launch: block=256

void tupleOfReferences() {
  int a = 2048;
  std::get<0>(std::forward_as_tuple(a)) = 256;
  k<<<1, a>>>(); // launch: block=? (really 256)
}

void pairOfReferences() {
  int a = 2048;
  std::pair<int &, int> p(a, 1);
  p.first = 256;
  k<<<1, a>>>(); // launch: block=256
}

void swappedTies() {
  int a = 2048, b = 256;
  auto x = std::tie(a), y = std::tie(b);
  std::swap(x, y);
  k<<<1, a>>>(); // launch: block=? (really 256)
}

void constReferenceSeesWrite() { int a = 2048; const int &r = a; a = 256; k<<<1, r>>>(); }
// launch: block=256

void placementNew() { int n = 2048; new (&n) int(256); k<<<1, n>>>(); }
// launch: block=256

void assembly() { int n = 2048; asm("" : "=r"(n) : "0"(256)); k<<<1, n>>>(); }
// launch: block=? (really 256)

void atomicBuiltin() { int n = 2048; __atomic_store_n(&n, 256, __ATOMIC_SEQ_CST); k<<<1, n>>>(); }
// launch: block=? (really 256)

struct Cache { mutable int n = 2048; void refresh() const; };
void mutableField() { Cache c; c.refresh(); k<<<1, c.n>>>(); } // launch: block=?

struct Lazy { mutable int n = 2048; };
void refresh(const Lazy &);
void mutableArgument() { Lazy c; refresh(c); k<<<1, c.n>>>(); } // launch: block=?

struct Holder { int *p; };
void send(const Holder &);
void pointerInConstObject() { int n = 2048; send(Holder{&n}); k<<<1, n>>>(); } // launch: block=?

struct Registered { int n; void enrol(); };
void objectKeepsItself() { Registered r; r.enrol(); r.n = 2048; poke(); k<<<1, r.n>>>(); }
// launch: block=?

template <class... T> void shrinkAll(T &...n) { ((n = 256), ...); }
void foldWrites() { int a = 2048, b = 2048; shrinkAll(a, b); k<<<1, a>>>(); k<<<1, b>>>(); }
// launch: block=256 // launch: block=256

void variadicOut(int count, ...) {
  __builtin_va_list l;
  __builtin_va_start(l, count);
  *__builtin_va_arg(l, int *) = 256;
}
void cVariadic() { int n = 2048; variadicOut(1, &n); k<<<1, n>>>(); }
// launch: block=? (really 256)

void longArray() {
  int n = 2048;
  int *all[100] = {};
  for (auto &p : all)
    p = &n;
  *all[99] = 256;
  k<<<1, n>>>(); // launch: block=? (really 256)
}

void heapArray() { int *v = new int[2]; int *w = v + 1; v[1] = 2048; *w = 256; k<<<1, v[1]>>>(); }
// launch: block=256

void parameterArray(int *v) { int *w = v + 1; v[1] = 2048; *w = 256; k<<<1, v[1]>>>(); }
// launch: block=256

void plainAlias() { int n = 256; int &r = n; r = 2048; k<<<1, n>>>(); } // expect: block-size error
// launch: block=2048

void pointerToPointer() { int n = 256, *p = &n, **q = &p; **q = 2048; k<<<1, n>>>(); }
// launch: block=2048
// expect: block-size error

void onlyRead() { int n = 2048; keepConst(&n); k<<<1, n>>>(); } // expect: block-size error
// launch: block=2048

void outOfReach() { int n = 2048; poke(); k<<<1, n>>>(); } // expect: block-size error
// launch: block=2048

void throughVoid() { int n = 256; void *p = &n; *static_cast<int *>(p) = 2048; k<<<1, n>>>(); }
// launch: block=2048
// expect: block-size error

void pointerToField() { dim3 b(64); unsigned *f[] = {&b.x, &b.y}; *f[1] = 32; k<<<1, b>>>(); }
// launch: block=64x32
// expect: block-size error

void constCast() { int n = 32; const int &r = n; const_cast<int &>(r) = 2048; k<<<1, n>>>(); }
// launch: block=2048
// expect: block-size error

void sameObjectTwice(int *a, int *b) { *a = 2048; *b = 256; k<<<1, *a>>>(); }
// launch: block=? (256 or 2048)

int shared;
void parameterMayBeGlobal(int *p) { shared = 2048; *p = 256; k<<<1, shared>>>(); }
// launch: block=?

int shared2;
void globalMayBePointee(int *p) { *p = 2048; shared2 = 256; k<<<1, *p>>>(); } // launch: block=?

void minimumIsReference() {
  int a = 2048, b = 4096;
  const int &m = std::min(a, b);
  a = 256;
  k<<<1, m>>>(); // launch: block=? (really 256)
}

struct Self { int n = 2048; int *p = &n; };
void pointsIntoItself() { Self s{}; *s.p = 256; k<<<1, s.n>>>(); } // launch: block=? (really 256)

struct Inner { int n; int *p; Inner() : n(2048), p(&n) {} };
struct Outer { Inner in; };
void memberPointsIntoItself() { Outer o; *o.in.p = 256; k<<<1, o.in.n>>>(); }
// launch: block=? (really 256)
