// Lambdas: captures, generic ones, dispatch macros, and those that code out of sight calls.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_90
#include <algorithm>
#include <functional>
#include <thread>
#include <type_traits>
#include <vector>
__global__ void k() {}
void later(std::function<void()>), poke();

void copyIsEarly() { int n = 256; auto f = [=] { k<<<1, n>>>(); }; n = 2048; f(); }
// launch: block=256

void referenceIsLate() { int n = 2048; auto f = [&] { k<<<1, n>>>(); }; n = 256; f(); }
// launch: block=256

void mutableKeepsItsOwn() { int n = 256; auto f = [n]() mutable { n = 2048; }; f(); k<<<1, n>>>(); }
// launch: block=256

struct CopiesThis {
  int n = 256;
  void run() { auto f = [*this] { k<<<1, n>>>(); }; n = 2048; f(); } // launch: block=256
};
void copiedThis() { CopiesThis().run(); }

void writtenByCallback() { int n; later([&] { n = 256; }); n = 2048; poke(); k<<<1, n>>>(); }
// launch: block=?

void readByCallback() { int n = 2048; later([&] { k<<<1, n>>>(); }); n = 256; poke(); }
// launch: block=?

void readThroughPointer() {
  int n = 2048;
  int *p = &n;
  later([p] { k<<<1, *p>>>(); }); // launch: block=?
  n = 256;
  poke();
}

struct Deferred { int n = 2048; void run() { later([this] { k<<<1, n>>>(); }); n = 256; poke(); } };
// launch: block=?
void readThroughThis() { Deferred().run(); }

static int setting;
void readsGlobalLater() {
  setting = 2048;
  later([] { k<<<1, setting>>>(); }); // launch: block=?
  setting = 256;
  poke();
}

void writtenByThread() { int n = 2048; std::thread t([&] { n = 256; }); t.join(); k<<<1, n>>>(); }
// launch: block=? (really 256)

void writtenByAlgorithm(std::vector<int> &v) {
  int n = 0;
  std::for_each(v.begin(), v.end(), [&](int x) { n += x; });
  k<<<1, n>>>(); // launch: block=?
}

void reassignedFunction() {
  std::function<int()> f = [] { return 2048; };
  f = [] { return 256; };
  k<<<1, f()>>>(); // launch: block=256
}

void functionConverts() {
  std::function<unsigned char()> f = [] { return 2048 + 128; };
  int n = f();
  k<<<1, n>>>(); // launch: block=128
}

void functionTakesCopy() {
  int n = 256;
  std::function<void(int)> f = [](auto &&x) { x = 2048; };
  f(n);
  k<<<1, n>>>(); // launch: block=256
}

void neverCalled() { int n = 2048; auto f = [&] { k<<<1, n>>>(); }; (void)f; } // launch: unreached

void byCopy() { int n = 2048; auto f = [=] { k<<<1, n>>>(); }; n = 256; f(); } // launch: block=2048
// expect: block-size error

void initCapture() { int n = 512; [m = n * 4] { k<<<1, m>>>(); }(); } // expect: block-size error
// launch: block=2048

void counts() { auto f = [n = 0]() mutable { return n += 1024; }; f(); k<<<1, f()>>>(); }
// launch: block=2048
// expect: block-size error

void generic() {
  auto f = [](auto size) { k<<<1, decltype(size)::value>>>(); }; // expect: block-size error
  // launch: block=2048
  f(std::integral_constant<int, 2048>{});
}

void genericConverts() {
  auto f = [](auto size) { k<<<1, int(size)>>>(); }; // expect: block-size error
  // launch: block=2048
  f(std::integral_constant<int, 2048>{});
}

void immediate() { const dim3 b = [] { dim3 d(64); d.y = 32; return d; }(); k<<<1, b>>>(); }
// launch: block=64x32
// expect: block-size error

static auto scaler(int f) { return [f](int n) { return n * f; }; }
void returned() { k<<<1, scaler(4)(512)>>>(); } // expect: block-size error // launch: block=2048

void recursive() {
  auto f = [](auto self, int n) -> int { return n ? 2 * self(self, n - 1) : 1; };
  k<<<1, f(f, 11)>>>(); // expect: block-size error // launch: block=2048
}

void asPointer() { int (*f)(int) = [](int n) { return n * 2; }; k<<<1, f(1024)>>>(); }
// launch: block=2048
// expect: block-size error

void inFunction() { std::function<void(dim3)> f = [](dim3 b) { k<<<1, b>>>(); }; f(dim3(64, 32)); }
// launch: block=64x32
// expect: block-size error

void functionOfDim3() { std::function<void(dim3)> f = [](dim3 b) { k<<<1, b>>>(); }; f(2048); }
// launch: block=2048
// expect: block-size error

void assignedFunction() { std::function<int()> f; f = [] { return 2048; }; k<<<1, f()>>>(); }
// launch: block=2048
// expect: block-size error

void invoked() { std::invoke([](int n) { k<<<1, n>>>(); }, 2048); } // expect: block-size error
// launch: block=2048

void constantInCallback() { int n = 2048; later([=] { k<<<1, n>>>(); }); } // launch: block=2048
// expect: block-size error

#define BOOL_SWITCH(test, NAME, ...) [&] { if (test) { constexpr bool NAME = true; return __VA_ARGS__(); } else { constexpr bool NAME = false; return __VA_ARGS__(); } }()
void dispatched(bool wide) { BOOL_SWITCH(wide, Wide, [&] { k<<<1, Wide ? 2048 : 256>>>(); }); }
// launch: block=256 | block=2048
// expect: block-size error

static const auto globalLambda = [](int n) { return dim3(n, n); };
void fromGlobalLambda() { k<<<1, globalLambda(64)>>>(); } // expect: block-size error
// launch: block=64x64

struct Queue {
  std::vector<std::function<void()>> jobs;
  void add(std::function<void()> f) { jobs.push_back(std::move(f)); }
  void run() {
    for (auto &f : jobs)
      f();
  }
};
void queued() { Queue q; int n = 2048; q.add([n] { k<<<1, n>>>(); }); q.run(); }
// launch: block=2048
// expect: block-size error

void lambdaTable() { int (*f[])() = {[] { return 32; }, [] { return 2048; }}; k<<<1, f[1]()>>>(); }
// launch: block=2048
// expect: block-size error

void copiesCountApart() {
  auto f = [n = 0]() mutable { return n += 1024; };
  auto g = f;
  f();
  k<<<1, g()>>>(); // launch: block=1024
}

template <class F> static int callCopy(F f) { return f(); }
void passedByValue() {
  auto f = [n = 0]() mutable { return n += 1024; };
  callCopy(f);
  k<<<1, callCopy(f)>>>(); // launch: block=1024
}
