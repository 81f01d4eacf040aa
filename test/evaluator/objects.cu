// Structs, constructors, methods, inheritance, operators and destructors.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_90
#include <functional>
#include <memory>
#include <utility>
__global__ void k() {}

struct Restore { int &n; int old; ~Restore() { n = old; } };
void aggregateDestructor() { int n = 2048; { Restore r{n, 256}; } k<<<1, n>>>(); }
// launch: block=? (really 256)

struct Reset { int *n; Reset(int *n) : n(n) {} ~Reset() { *n = 256; } };
void temporaryDestructor() { int n = 2048; Reset{&n}; k<<<1, n>>>(); }
// launch: block=? (really 256)

struct Reset2 { int *n; Reset2(int *n) : n(n) {} ~Reset2() { *n = 256; } };
void deleted() { int n = 2048; auto *r = new Reset2(&n); delete r; k<<<1, n>>>(); }
// launch: block=? (really 256)

struct Reset3 { int *n; Reset3(int *n) : n(n) {} ~Reset3() { *n = 256; } };
static int leaves(int &n) { Reset3 r(&n); return n = 2048; }
void destructorAtReturn() { int n; leaves(n); k<<<1, n>>>(); } // launch: block=? (really 256)

struct Reset4 { int *n; Reset4(int *n) : n(n) {} ~Reset4() { *n = 256; } };
void destructorAtBreak() { int n; for (;;) { Reset4 r(&n); n = 2048; break; } k<<<1, n>>>(); }
// launch: block=? (really 256)

struct Reset5 { int *n; Reset5(int *n) : n(n) {} ~Reset5() { *n = 256; } };
struct HasReset { Reset5 r; HasReset(int *n) : r(n) {} };
void memberDestructor() { int n; { HasReset h(&n); n = 2048; } k<<<1, n>>>(); }
// launch: block=? (really 256)

static int depth;
struct Pop { ~Pop() { depth = 256; } };
static void pops() { Pop p; depth = 2048; return; }
void destructorWritesGlobal() { pops(); k<<<1, depth>>>(); } // launch: block=? (really 256)

struct Halves { int n; Halves(int n) : n(n) {} Halves(const Halves &o) : n(o.n / 2) {} };
void copyConstructor() { Halves a(2048), b(a); k<<<1, b.n>>>(); } // launch: block=1024

struct Wide { virtual int size() const { return 256; } };
struct Wider : Wide { int size() const override { return 2048; } };
void sliced() { Wider d; Wide b = d; Wide &r = b; k<<<1, r.size()>>>(); } // launch: block=256

struct Op { virtual int operator()() const { return 2048; } };
struct SmallOp : Op { int operator()() const override { return 256; } };
void virtualOperator() { SmallOp s; const Op &o = s; k<<<1, o()>>>(); } // launch: block=256

struct Policy { virtual int size() { return 2048; } };
void unknownOverride(Policy &p) { k<<<1, p.size()>>>(); } // launch: block=?

struct Left { int n = 256; };
struct Right { int n = 2048; };
struct Both : Left, Right {};
void twoFieldsOfOneName() { Both b; k<<<1, b.Left::n>>>(); } // launch: block=? (really 256)

struct Hidden { int n = 256; int get() { return n; } };
struct Hides : Hidden { int n = 2048; };
void hiddenField() { Hides h; k<<<1, h.get()>>>(); } // launch: block=? (really 256)

struct Part { int a; };
struct Whole : Part { int n; };
void assignedBase() {
  Whole w{{1}, 256}, big{{1}, 2048};
  static_cast<Part &>(w) = big;
  k<<<1, w.n>>>(); // launch: block=? (really 256)
}

struct CopiedBase { int a = 0; };
struct Source : CopiedBase { int n = 2048; };
struct Target : CopiedBase { int n; Target(const Source &s) : CopiedBase(s), n(256) {} };
void copiedBase() { Target t{Source{}}; k<<<1, t.n>>>(); } // launch: block=256

struct Tile { int x = 64, y = 32; };
void defaultMembers() { Tile t; k<<<1, dim3(t.x, t.y)>>>(); } // expect: block-size error
// launch: block=64x32

struct Derives { int x, y = x * 2; };
void memberFromMember() { Derives d{32}; k<<<1, dim3(d.x, d.y)>>>(); } // expect: block-size error
// launch: block=32x64

struct Named { dim3 grid, block; };
void designated() { Named n{.grid = 1, .block = {64, 32}}; k<<<n.grid, n.block>>>(); }
// launch: block=64x32
// expect: block-size error

class Launcher {
  dim3 block;
public:
  Launcher(int x, int y) : block(x, y) {}
  explicit Launcher(int side) : Launcher(side, side) {}
  void run() const { k<<<1, block>>>(); } // expect: block-size error // launch: block=64x64
};
void delegating() { Launcher(64).run(); }

struct Builder {
  dim3 g, b;
  Builder &grid(int x, int y) { g = dim3(x, y); return *this; }
  Builder &block(int x) { b.x = x; return *this; }
  void launch() { k<<<g, b>>>(); } // expect: grid-size error // launch: grid=1x70000 block=128
};
void builder() { Builder().grid(1, 70000).block(128).launch(); }

struct Shape { virtual dim3 block() const = 0; virtual ~Shape() = default; };
struct Square : Shape { dim3 block() const override { return {64, 64}; } };
void virtualCall() { Square s; const Shape &r = s; k<<<1, r.block()>>>(); } // launch: block=64x64
// expect: block-size error

struct Job { void run() { k<<<1, size()>>>(); } virtual int size() { return 32; } };
// launch: block=2048
// expect: block-size error
struct BigJob : Job { int size() override { return 2048; } };
void templateMethod() { Job *j = new BigJob; j->run(); }

struct Sized { int n; Sized(int n) : n(n) {} };
struct Doubled : Sized { Doubled(int n) : Sized(2 * n) {} };
void baseConstructor() { Doubled d(1024); k<<<1, d.n>>>(); } // expect: block-size error
// launch: block=2048

template <class D> struct Crtp { void run() { k<<<1, static_cast<D *>(this)->size()>>>(); } };
// launch: block=2048
// expect: block-size error
struct Impl : Crtp<Impl> { int size() { return 2048; } };
void crtp() { Impl().run(); }

struct Extent { unsigned x, y; operator dim3() const { return {x, y}; } };
static Extent operator*(Extent e, unsigned f) { return {e.x * f, e.y * f}; }
void conversionAndOperator() { k<<<1, Extent{32, 8} * 4>>>(); } // expect: block-size error
// launch: block=128x32

static dim3 &operator*=(dim3 &d, int f) { d.x *= f; return d; }
void compoundOperator() { dim3 b(512); b *= 4; k<<<1, b>>>(); } // expect: block-size error
// launch: block=2048

struct Functor { int n; void operator()(int f) const { k<<<1, n * f>>>(); } }; // launch: block=2048
// expect: block-size error
void functor() { Functor{512}(4); }

struct Indexed { int v[2]; int &operator[](int i) { return v[i]; } };
void subscriptOperator() { Indexed s{}; s[1] = 2048; k<<<1, s[1]>>>(); } // expect: block-size error
// launch: block=2048

struct Statics {
  static constexpr int x = 64;
  static const int y;
  static dim3 block() { return {x, unsigned(y)}; }
};
const int Statics::y = 32;
void staticMembers() { k<<<1, Statics::block()>>>(); } // expect: block-size error
// launch: block=64x32

struct InConstructor { InConstructor(int n) { k<<<1, n>>>(); } }; // expect: block-size error
// launch: block=2048
void launchInConstructor() { InConstructor c(2048); }

struct Scaled { int n = 512; template <int F> void run() { k<<<1, n * F>>>(); } };
// launch: block=2048
// expect: block-size error
void memberTemplate() { Scaled().run<4>(); }

struct Nested { struct { dim3 block; } inner[2]; };
void nested() { Nested n; n.inner[1].block.y = 2048; k<<<1, n.inner[1].block>>>(); }
// launch: block=1x2048
// expect: block-size error

struct Heap { dim3 block; };
void onTheHeap() { Heap *h = new Heap{dim3(64, 32)}; k<<<1, h->block>>>(); delete h; }
// launch: block=64x32
// expect: block-size error

void sameUnionMember() { union { int n; float f; } u; u.n = 2048; k<<<1, u.n>>>(); }
// launch: block=2048
// expect: block-size error

void vectorTypes() { int2 t = make_int2(64, 32); k<<<1, dim3(t.x, t.y)>>>(); }
// launch: block=64x32
// expect: block-size error

void fromUint3() { uint3 t = {64, 32, 1}; k<<<1, dim3(t)>>>(); } // expect: block-size error
// launch: block=64x32

void fromMakeUint3() { k<<<1, make_uint3(64, 32, 1)>>>(); } // expect: block-size error
// launch: block=64x32

struct Single { int n = 32; static Single &get() { static Single s; return s; } };
void singleton() { Single::get().n = 2048; k<<<1, Single::get().n>>>(); } // launch: block=2048
// expect: block-size error

struct Owned { int n; Owned(int n) : n(n) {} ~Owned() {} };
void harmlessDestructor() { Owned o(2048); { Owned other(1); } k<<<1, o.n>>>(); }
// launch: block=2048
// expect: block-size error

struct Node { int n; Node *next; };
void linked() {
  Node c{512, nullptr}, b{512, &c}, a{512, &b};
  int n = 0;
  for (Node *p = &a; p; p = p->next)
    n += p->n;
  k<<<1, n>>>(); // expect: block-size error // launch: block=1536
}

template <class T> struct Box { T v; T *operator->() { return &v; } T &operator*() { return v; } };
void ownPointer() { Box<dim3> b{dim3(64)}; b->y = 32; k<<<1, *b>>>(); } // expect: block-size error
// launch: block=64x32

struct Config {
  dim3 grid = 1, block = 32;
  size_t bytes = 0;
  Config withBlock(dim3 b) const {
    Config c = *this;
    c.block = b;
    return c;
  }
};
void immutableBuilder() {
  auto c = Config{}.withBlock({64, 32});
  k<<<c.grid, c.block, c.bytes>>>(); // expect: block-size error // launch: block=64x32
}

struct Derived3 : dim3 { Derived3(int s) : dim3(s, s) {} };
void derivedFromDim3() { k<<<1, Derived3(64)>>>(); } // expect: block-size error
// launch: block=64x64

struct Anonymous { union { struct { unsigned x, y; }; unsigned v[2]; }; };
void anonymous() { Anonymous a; a.x = 64; a.y = 32; k<<<1, dim3(a.x, a.y)>>>(); }
// launch: block=64x32
// expect: block-size error

struct Abstract { virtual ~Abstract() {} virtual void run() = 0; };
struct Concrete : Abstract {
  int n;
  Concrete(int n) : n(n) {}
  void run() override { k<<<1, n>>>(); } // expect: block-size error // launch: block=2048
};
static Abstract *make() { return new Concrete(2048); }
void factory() { Abstract *a = make(); a->run(); delete a; }

struct Optional { const dim3 *block = nullptr; };
void nullCheck() {
  dim3 b(2048);
  Optional o;
  o.block = &b;
  k<<<1, o.block ? *o.block : dim3(32)>>>(); // expect: block-size error // launch: block=2048
}

void offsets() { struct S { char a[2048]; int b; }; k<<<1, offsetof(S, b)>>>(); }
// launch: block=2048
// expect: block-size error

struct Fatal { ~Fatal() { throw 1; } };
void destructorStops(int n) { if (n > 1024) Fatal(); if (n <= 2048) k<<<1, n>>>(); }
// launch: block=0..2048 undecided

struct Halves2 { int n; Halves2(int n) : n(n) {} Halves2(const Halves2 &o) : n(o.n / 2) {} };
struct Wraps { Halves2 h; };
void memberCopyConstructor() { Wraps a{2048}; Wraps b(a); k<<<1, b.h.n>>>(); } // launch: block=1024

struct Capped {
  int n;
  Capped &operator=(const Capped &o) {
    n = o.n > 1024 ? 1024 : o.n;
    return *this;
  }
};
struct HasCapped { Capped c; };
void memberAssignment() { HasCapped a{{2048}}, b{}; b = a; k<<<1, b.c.n>>>(); }
// launch: block=1024

struct Early { int n; Early() { n = size(); } virtual int size() { return 256; } };
struct Late : Early { int size() override { return 2048; } };
void virtualInConstructor() { Late l; k<<<1, l.n>>>(); } // launch: block=256

struct Root { int n; Root(int n = 256) : n(n) {} };
struct Middle : virtual Root { Middle() : Root(2048) {} };
struct Leaf : Middle { Leaf() {} };
void virtualBase() { Leaf l; k<<<1, l.n>>>(); } // launch: block=? (really 256)

namespace mine { struct dim3 { int x; dim3(int n) : x(n / 8) {} }; }
void ownDim3() { mine::dim3 d(2048); k<<<1, d.x>>>(); } // launch: block=256

struct Counter { static int next; int id; Counter() : id(next += 32) {} };
void arrayOfObjects() { Counter::next = -32; Counter c[2]; k<<<1, Counter::next>>>(); }
// launch: block=? (really 32)

struct A1 { virtual int n() { return 32; } }; struct A2 : A1 { int n() override { return 2048; } };
void eitherClass(bool c) { A1 a; A2 b; A1 *p = c ? &a : &b; k<<<1, p->n()>>>(); }
// launch: block=32 | block=2048
// expect: block-size error
void downcast() { A2 b; A1 *p = &b; if (dynamic_cast<A2 *>(p)) return; k<<<1, 2048>>>(); }
// launch: block=2048 undecided (really unreached)

// A variable is the very object that its initialiser constructs.
struct Anchored {
  int threads, *chosen;
  Anchored(int n) : threads(n), chosen(&threads) {}
  Anchored(const Anchored &) = delete;
};
void constructedInPlace() {
  auto plan = Anchored(2048);
  plan.threads = 256;
  k<<<1, *plan.chosen>>>(); // launch: block=256
}
void destroyedInPlace() { int n = 2048; { auto r = Reset(&n); } k<<<1, n>>>(); }
// launch: block=? (really 256)

namespace inherited {
struct Sized { int n; Sized(int given) : n(given) {} };
struct Named : Sized { using Sized::Sized; int factor = 2; };
void constructor() { Named plan(64); k<<<1, plan.n * plan.factor>>>(); } // launch: block=128
} // namespace inherited
