// Branches, switch, goto, exceptions and calls that do not return.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_90
#include <cassert>
#include <csetjmp>
#include <cstdlib>
#include <stdexcept>
__global__ void k() {}
[[noreturn]] void stop();
void mayThrow();
bool ask();

void sameTestTwice(bool c) { int n = c ? 2048 : 256; if (!c) k<<<1, n>>>(); } // launch: block=256

void relatedTests(int m) { int n = m > 10 ? 2048 : 256; if (m < 5) k<<<1, n>>>(); }
// launch: block=256

void pathsStayApart(bool c) { int w = c ? 32 : 128; k<<<1, dim3(w, 1024 / w)>>>(); }
// launch: block=32x32 | block=128x8

void asserted(int n) { assert(n <= 1024); k<<<1, n>>>(); } // launch: block=0..1024

void thrown() { int n = 2048; if (n > 1024) throw std::runtime_error("too wide"); k<<<1, n>>>(); }
// launch: unreached

void exits() { int n = 2048; if (n > 1024) exit(1); k<<<1, n>>>(); } // launch: unreached

void stops() { int n = 2048; if (n > 1024) stop(); k<<<1, n>>>(); } // launch: unreached

static void limit(int n) { if (n > 1024) abort(); }
void helperStops() { limit(2048); k<<<1, 2048>>>(); } // launch: unreached

void shortCircuit() { int n = 256; if (false && (n = 2048)) {} k<<<1, n>>>(); } // launch: block=256

void elvis() { int n = 256; int m = 1 ?: (n = 2048); k<<<m, n>>>(); } // launch: block=256

void unevaluated() { int n = 256; (void)sizeof(n = 2048); (void)noexcept(n = 2048); k<<<1, n>>>(); }
// launch: block=256

void skippedByGoto() { int n = 256; goto launch; n = 2048; launch: k<<<1, n>>>(); }
// launch: block=256

void backwardGoto() { int n = 4096; again: n /= 2; if (n > 1024) goto again; k<<<1, n>>>(); }
// launch: block=0..1024 undecided (really 1024)

void gotoIntoBranch() { int n = 2048; goto in; if (n == 0) { in: n = 256; } k<<<1, n>>>(); }
// launch: block=256

void gotoIntoBranchOrNot(bool c) {
  int n = 2048;
  if (c)
    goto in;
  if (!c) {
  in:
    n = 256;
  }
  k<<<1, n>>>(); // launch: block=256
}

void computedGoto() { void *to = &&out; goto *to; k<<<1, 2048>>>(); out:; } // launch: unreached

void caseInsideLoop(int m) {
  int n = 2048, i = 0;
  switch (m & 1) {
  case 0:
    do {
      n = 512;
    case 1:
      n /= 2;
    } while (++i < 2);
  }
  k<<<1, n>>>(); // launch: block=256
}

void caught() { int n = 2048; try { throw 1; } catch (int) { n = 256; } k<<<1, n>>>(); }
// launch: block=256

void handlerNeverRuns() { int n = 256; try { n += 0; } catch (...) { n = 2048; } k<<<1, n>>>(); }
// launch: block=256

static int throwsIfWide(int n) { if (n > 1024) throw n; return n; }
void fallsBack() { int n = 2048; try { throwsIfWide(n); } catch (int) { n = 256; } k<<<1, n>>>(); }
// launch: block=256

void allCasesSet(int m) {
  int n = 2048;
  switch (m) {
  case 0:
    n = 32;
    break;
  default:
    n = 64;
  }
  k<<<1, n>>>(); // launch: block=32 | block=64
}

enum class Mode { Small, Large };
void everyEnumerator(Mode m) {
  int n = 0;
  switch (m) {
  case Mode::Small:
    n = 32;
    break;
  case Mode::Large:
    n = 64;
    break;
  }
  k<<<1, n>>>(); // launch: block=0 | block=32 | block=64
}

void equalPointers() {
  int a, *p = &a, *q = &a;
  k<<<1, p == q ? 256 : 2048>>>(); // launch: block=256
  if (p != q)
    k<<<1, 2048>>>(); // launch: unreached
}

static int lostCount() { int n = 0; for (int i = 0; i < 1000000; ++i) n += i & 1; return n; }
void deadBehindLongLoop() { if (lostCount() == 0) k<<<1, 2048>>>(); }
// launch: block=2048 undecided (really unreached)

void oneArm(bool c) { int n = 256; if (c) n = 2048; k<<<1, n>>>(); } // expect: block-size error
// launch: block=256 | block=2048

void unseenTest() { if (ask()) k<<<1, 2048>>>(); } // expect: block-size error // launch: block=2048

void fallsThrough() {
  int n = 512;
  switch (1) {
  case 1:
    n *= 2;
    [[fallthrough]];
  case 2:
    n *= 2;
    break;
  case 3:
    n = 1;
  }
  k<<<1, n>>>(); // expect: block-size error // launch: block=2048
}

void pinnedByCase(int n) { switch (n) { case 256: case 2048: k<<<1, n>>>(); } }
// launch: block=256 | block=2048
// expect: block-size error

void initStatement() { if (int n = 2048; n > 0) k<<<1, n>>>(); } // expect: block-size error
// launch: block=2048

static int early(int n) { if (n < 10) return 32; if (n < 100) return 2048; return 64; }
void earlyReturn() { k<<<1, early(50)>>>(); } // expect: block-size error // launch: block=2048

void forwardGoto() { int n = 2048; goto launch; n = 256; launch: k<<<1, n>>>(); }
// launch: block=2048
// expect: block-size error

void insideTry() { try { int n = 2048; mayThrow(); k<<<1, n>>>(); } catch (...) {} }
// launch: block=2048
// expect: block-size error

void afterTry() { int n = 32; try { n = 2048; } catch (...) { n = 64; } k<<<1, n>>>(); }
// launch: block=2048
// expect: block-size error

void functionTry() try { k<<<1, 2048>>>(); } catch (...) {} // expect: block-size error
// launch: block=2048

void statementExpression() { k<<<1, ({ int n = 1024; n * 2; })>>>(); } // expect: block-size error
// launch: block=2048

void elvisValue() { int n = 0; k<<<1, n ?: 2048>>>(); } // expect: block-size error
// launch: block=2048

void uninitialisedOnOnePath(bool c) { int n; if (c) n = 2048; if (!c) { n = 32; k<<<1, n>>>(); } }
// launch: block=32

void witnessBehindLostArray(int a) {
  if (a < 1 || a > 2048)
    return;
  int v[] = {4, a};
  if (a == 1)
    for (int i = 0; i < v[0]; ++i)
      k<<<1, 32>>>(), v[0] = a; // launch: block=32
  if (v[a & 1] == 2)
    k<<<1, v[1]>>>(); // launch: block=1 | block=2..2048 undecided
}

static jmp_buf back;
void jumpsBack() {
  volatile int n = 2048;
  if (!setjmp(back)) {
    n = 256;
    longjmp(back, 1);
  }
  k<<<1, n>>>(); // launch: block=? (really 256)
}
