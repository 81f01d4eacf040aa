// Helpers and wrappers in both directions, templates and recursion.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_90
#include <type_traits>
#include <utility>
__global__ void k() {}
__global__ void takes(int *, float) {}

static void onlySmall(int n) { k<<<1, n>>>(); } // launch: block=32 | block=1024
void smallCallers() { onlySmall(32); onlySmall(1024); }

static void correlated(int x, int y) { k<<<1, dim3(x, y)>>>(); }
// launch: block=1x1024 | block=1024
void callersStayApart() { correlated(1024, 1); correlated(1, 1024); }

static void byValue(int n) { n = 2048; }
void argumentIsCopied() { int n = 256; byValue(n); k<<<1, n>>>(); } // launch: block=256

template <int N> static void guarded() { if constexpr (N <= 1024) k<<<1, N>>>(); }
// launch: block=256
void discarded() { guarded<2048>(); guarded<256>(); }

template <class T> constexpr int threadsFor = 2048;
template <> constexpr int threadsFor<float> = 256;
void specialisedVariable() { k<<<1, threadsFor<float>>>>(); } // launch: block=256

static int overloaded(int) { return 2048; }
static int overloaded(long) { return 256; }
void rightOverload() { k<<<1, overloaded(1L)>>>(); } // launch: block=256

__attribute__((weak)) int replaceable() { return 2048; }
void weakDefinition() { k<<<1, replaceable()>>>(); } // launch: block=?

template <class T> struct Traits { static constexpr int threads = 2048; };
template <> struct Traits<float> { static constexpr int threads = 256; };
template <class T> void neverInstantiated() { k<<<1, Traits<T>::threads>>>(); }
// launch: block=?x?x?

template <class T> void deadUnlessWide() { if (sizeof(T) > 64) k<<<1, 32 * sizeof(T)>>>(); }
// launch: block=?

template <class T> void dependentWrite(T t) { int n = 2048; t.fit(n); k<<<1, n>>>(); }
// launch: block=?

template <class T> void dependentStream(T &t) { int n = 0; t >> n; k<<<1, n>>>(); }
// launch: block=?

template <class T> void dependentConstructor() { int n = 0; T fill(n); k<<<1, n>>>(); }
// launch: block=?

static int divideUp(int a, int b) { return (a + b - 1) / b; }
void result() { k<<<dim3(1, divideUp(1 << 24, 256)), 256>>>(); } // expect: grid-size error
// launch: grid=1x65536 block=256

static void outputs(int *x, int &y) { *x = 64; y = 32; }
void outParameters() { int x, y; outputs(&x, y); k<<<1, dim3(x, y)>>>(); } // launch: block=64x32
// expect: block-size error

static unsigned &widthOf(dim3 &d) { return d.x; }
void returnedReference() { dim3 b; widthOf(b) = 2048; k<<<1, b>>>(); } // expect: block-size error
// launch: block=2048

static void defaults(dim3 b = dim3(64, 32)) { k<<<1, b>>>(); } // expect: block-size error
// launch: block=64x32
void defaultArgument() { defaults(); }

static void inner(const dim3 &b) { k<<<1, b>>>(); } // expect: block-size error
// launch: block=256x2 | block=1024x2
static void middle(int x) { inner(dim3(x, 2)); }
void threeLevels() { middle(256); middle(1024); }

static int definedLater();
void beforeDefinition() { k<<<1, definedLater()>>>(); } // expect: block-size error
// launch: block=2048
static int definedLater() { return 2048; }

static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
void recursion() { k<<<1, 32 * fibonacci(9)>>>(); } // expect: block-size error
// launch: block=1088

static int countTo(int n) { return n ? 1 + countTo(n - 1) : 0; }
void deepRecursion() { k<<<1, dim3(32, countTo(64))>>>(); } // expect: block-size error
// launch: block=32x64

static void descend(int n, int levels) {
  if (levels)
    descend(2 * n, levels - 1);
  else
    k<<<1, n>>>(); // expect: block-size error // launch: block=2048
}
void recursiveLauncher() { descend(32, 6); }

static int twice(int n) { return 2 * n; }
void functionPointer() { int (*f[])(int) = {nullptr, twice}; k<<<1, f[1](1024)>>>(); }
// launch: block=2048
// expect: block-size error

template <class... A> static void forwards(dim3 b, A &&...a) {
  takes<<<1, b>>>(std::forward<A>(a)...); // expect: block-size error // launch: block=2048
}
void variadic() { forwards(2048, nullptr, 1.f); }

template <class... A> static dim3 shape(A... a) { return dim3(a...); }
void packIntoDim3() { k<<<1, shape(64, 32)>>>(); } // expect: block-size error
// launch: block=64x32

template <class... A> static int product(A... a) { return (a * ... * 1); }
void fold() { k<<<1, product(16, 16, 8)>>>(); } // expect: block-size error // launch: block=2048

template <class... A> static int viaArray(A... a) { int v[] = {a...}; return v[sizeof...(a) - 1]; }
void packIntoArray() { k<<<1, viaArray(32, 2048)>>>(); } // expect: block-size error
// launch: block=2048

static int sum() { return 0; }
template <class... A> static int sum(int first, A... rest) { return first + sum(rest...); }
void peeled() { k<<<1, sum(512, 512, 512)>>>(); } // expect: block-size error // launch: block=1536

static void target(dim3 g, dim3 b) { k<<<g, b>>>(); } // expect: block-size error
// launch: block=2048
template <class F, class... A> static void relay(F &&f, A &&...a) {
  std::forward<F>(f)(std::forward<A>(a)...);
}
void perfectForwarding() { relay(target, dim3(1), dim3(2048)); }

template <int... N> static void each(std::integer_sequence<int, N...>) { (k<<<1, N>>>(), ...); }
// launch: block=256 | block=2048
// expect: block-size error
void sequence() { each(std::integer_sequence<int, 256, 2048>{}); }

template <int N> static void ladder() { k<<<1, N>>>(); if constexpr (N < 2048) ladder<2 * N>(); }
// launch: block=256 | block=512 | block=1024 | block=2048
// expect: block-size error
void templateRecursion() { ladder<256>(); }

template <class T> struct Tuning { static constexpr int threads = 8192 / sizeof(T); };
template <class T, class P = Tuning<T>> struct Runner {
  static void run() { k<<<1, P::threads>>>(); } // expect: block-size error
  // launch: block=1024 | block=2048
};
void policy() { Runner<double>::run(); Runner<float>::run(); }

template <int N> void instantiated() { k<<<1, N>>>(); } // expect: block-size error
// launch: block=2048
template void instantiated<2048>();

static int pick(std::true_type) { return 2048; }
static int pick(std::false_type) { return 256; }
void tagDispatch() { k<<<1, pick(std::is_integral<int>{})>>>(); } // expect: block-size error
// launch: block=2048

__host__ __device__ constexpr int bothSides(int n) { return n * 2; }
void hostAndDevice() { int n = 1024; k<<<1, bothSides(n)>>>(); } // expect: block-size error
// launch: block=2048

template <size_t N> static int last(const int (&v)[N]) { return v[N - 1]; }
void arrayReference() { k<<<1, last({32, 2048})>>>(); } // expect: block-size error
// launch: block=2048

template <class T> void dependentOperator(T &t) { int n = 0; t & n; k<<<1, n>>>(); }
// launch: block=?

template <class T> void dependentReference() { int n = 0; T r = n; r = 256; k<<<1, n>>>(); }
// launch: block=?
