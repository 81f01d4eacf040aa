// The members of an object from outside are what its constructors and setters can make them.
// RUN: %expect %s
// arch: sm_90
#include <cstdlib>
__global__ void k() {}
__global__ void __launch_bounds__(256) narrow() {}

class Tied {
  bool tiled;
  int threads;

public:
  explicit Tied(bool small) : tiled(small), threads(small ? 256 : 1024) {}
  void right() { if (tiled) narrow<<<1, threads>>>(); }
  void wrong() { if (!tiled) narrow<<<1, threads>>>(); } // expect: exceeds-bounds error "small = false"
  int size() const { return threads; }
};
void asAParameter(const Tied &plan) { narrow<<<1, plan.size()>>>(); } // expect: exceeds-bounds error

struct AlwaysSmall : Tied {
  AlwaysSmall() : Tied(true) {}
  void run() { narrow<<<1, size()>>>(); }
};

class Checked {
  int threads;

public:
  explicit Checked(int n) : threads(n) { if (n > 512) abort(); }
  void right() { k<<<1, threads>>>(); }
  void wrong() { narrow<<<1, threads>>>(); } // expect: exceeds-bounds warning "n = 257"
};

class WithASetter {
  int threads = 0;

public:
  void set(int n) { threads = n < 512 ? n : 512; }
  void right() { k<<<1, threads>>>(); }
  void wrong() { narrow<<<1, threads>>>(); } // expect: exceeds-bounds warning "n = 257"
};

class WrittenElsewhere {
  bool wide;

public:
  explicit WrittenElsewhere(bool wide) : wide(wide) {}
  void settle();
  void run() { k<<<1, wide ? 2048 : 256>>>(); }
};

struct Options { bool wide; };
void plainData(Options given) { k<<<1, given.wide ? 2048 : 256>>>(); }
// expect: block-size error "given.wide = true"

class GuardsItsHelper {
  int threads;
  void launch();

public:
  explicit GuardsItsHelper(int n) : threads(n) { if (n > 512) abort(); }
  void run() { if (threads <= 256) launch(); }
};
void GuardsItsHelper::launch() { narrow<<<1, threads>>>(); }
