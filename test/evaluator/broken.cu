// What a missing header declares may do anything to what it is handed, and nothing to the rest.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_90
#include "missing.h"
__global__ void k() {}

void unknownFunction() { int n = 2048; fit(n); k<<<1, n>>>(); } // launch: block=?

void unknownMethod(Planner &p) { dim3 b(2048); p.fit(b); k<<<1, b>>>(); } // launch: block=?x?x?

void unknownConstructor() { int n = 0; Reader r(n); k<<<1, n>>>(); } // launch: block=?

void unknownBraces() { int n = 0; Reader r{&n}; r.read(); k<<<1, n>>>(); } // launch: block=?

void unknownStream() { int n = 0; input >> n; k<<<1, n>>>(); } // launch: block=?

void unknownSlot() { int n = 0; options.threads = &n; parse(); k<<<1, n>>>(); } // launch: block=?

void namedLikeAReader() { int n = 0; get_block_size(n); k<<<1, n>>>(); } // launch: block=?

void namedLikeAMaximum() { int n = 0; queryMaxThreads(n); k<<<1, n>>>(); } // launch: block=?

void namedLikeRounding() { int n = 2000; ROUND_DOWN_TO_LIMIT(n); k<<<1, n>>>(); } // launch: block=?

void checkedQuery() { int n = 0; GPU_CHECK(query(&n)); k<<<1, n>>>(); } // launch: block=?

void unknownType() { byte_t n = 2048 + 128; k<<<1, n>>>(); } // launch: block=?x?x?

void unknownCast() { k<<<1, static_cast<byte_t>(2048 + 128)>>>(); } // launch: block=?x?x?

void unknownGuard() { int n = 2048; if (n > LIMIT) n = LIMIT; k<<<1, n>>>(); }
// launch: block=0..2048

void unknownAssertion() { int n = 2048; MY_ASSERT(n <= 1024); k<<<1, n>>>(); }
// launch: block=2048 undecided

void unknownComparison(int n) { CHECK_LE(n, 1024); if (n <= 2048) k<<<1, n>>>(); }
// launch: block=0..1024

void unknownReturn(int n) { RETURN_IF(n > 1024); if (n <= 2048) k<<<1, n>>>(); }
// launch: block=0..2048 undecided

void unknownLoop() { int n = 0; FOR_EACH(i, items) { n += 32; } k<<<1, n>>>(); }
// launch: overall block=?

void unknownRange() { int n = 0; for (auto &item : items) n += 32; k<<<1, n>>>(); }
// launch: overall block=?

void unknownCase(int m) {
  int n = 0;
  switch (m) {
  case SMALL:
    n = 32;
    break;
  case LARGE:
    n = 64;
    break;
  default:
    return;
  }
  k<<<1, n>>>(); // launch: block=32 | block=64 undecided
}

struct Partial { Extra extra; int n; };
void unknownField() { Partial p{2048, 256}; k<<<1, p.n>>>(); }
// launch: block=256 (if Extra takes one initialiser)

enum { First = UNKNOWN, Second };
void unknownEnumerator() { k<<<1, 2048 * Second>>>(); k<<<First, 32>>>(); }
// launch: block=? // launch: grid=? block=32

constexpr int derived = UNKNOWN * 2;
void unknownConstant() { k<<<1, derived>>>(); } // launch: block=?

struct Opaque { half8 v[4]; };
void unknownSize() { k<<<1, 4096 / sizeof(Opaque)>>>(); } // launch: block=0..4096

void syntaxError() { int n = 2048; n = = 256; k<<<1, n>>>(); } // launch: block=?

void beside(Tensor t) { int n = 2048; auto s = t.stream(); k<<<t.size(0), n, 0, s>>>(); }
// launch: grid=?x?x? block=2048
// expect: block-size error

static dim3 shape(const Tensor &) { return dim3(64, 32); }
void helperOfUnknown(Tensor t) { k<<<1, shape(t)>>>(); } // expect: block-size error
// launch: block=64x32

void insideUnknownMacro(Tensor t) {
  int n = 2048;
  DISPATCH(t.type(), "name", [&] { k<<<1, n>>>(); }); // expect: block-size error
  // launch: block=2048
}

void unknownReference() { int n = 0; IntRef r = n; r = 256; k<<<1, n>>>(); } // launch: block=?

static index_t unknownResult() { return 2048 + 128; }
void unknownResultType() { k<<<1, unknownResult()>>>(); } // launch: block=?x?x?

struct Child : Parent { int n = 2048; void run() { configure(); k<<<1, n>>>(); } };
// launch: block=?
void unknownBase() { Child().run(); }

template <class T> struct InTemplate {
  enum { Lanes = 32, Rows = Lanes * 2, Next };
};
__global__ void enumerated() {}
template <class T> void neverInstantiated() {
  enumerated<<<InTemplate<T>::Next, InTemplate<T>::Lanes>>>();
  // launch: grid=?x?x? block=32 (the grid is really 65)
  enumerated<<<1, InTemplate<T>::Lanes * InTemplate<T>::Rows>>>(); // expect: block-size error "2048"
  // launch: block=2048
}
