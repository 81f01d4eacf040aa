// A launcher that instantiates itself up to a limit from a missing header is followed for one round.
// RUN: %expect %s
// RUN: %expect %s --no-shortcuts
// arch: sm_90
#include "absent.h"
constexpr int Most = 2 * CONFIG_WARPS;
template <int N> __global__ void __launch_bounds__(N) k() {}
template <int N> __global__ void plain() {}

template <int N> void stepping(int n) {
  if (n == N)
    k<N><<<1, N>>>();
  else if constexpr (N < MAX_THREADS)
    stepping<N + 32>(n);
}

template <int N> void doubling(int n);
template <int N> void relay(int n) { doubling<2 * N>(n); }
template <int N> void doubling(int n) {
  if (n == N)
    k<N><<<1, N>>>();
  else if constexpr (N < Most)
    relay<N>(n);
}

template <int N> void specialised(int n) { n == N ? k<N><<<1, N>>>() : specialised<2 * N>(n); }
template <> void specialised<Most>(int) {}

template <int N> struct Whole {
  static void go(int n) { n == N ? k<N><<<1, N>>>() : Whole<2 * N>::go(n); }
};
template <> struct Whole<MAX_THREADS> { static void go(int) {} };

template <class T, int N> struct Partial {
  static void go(int n) { n == N ? k<N><<<1, N>>>() : Partial<T, 2 * N>::go(n); }
};
template <class T> struct Partial<T, MAX_THREADS> { static void go(int) {} };

void open(int n) {
  stepping<32>(n);
  doubling<32>(n);
  specialised<32>(n);
  Whole<32>::go(n);
  Partial<float, 32>::go(n);
}

template <int N> void firstRound() {
  plain<N><<<1, N>>>(); // expect: block-size error "4096"
  if constexpr (N < MAX_THREADS)
    firstRound<2 * N>();
}
void first() { firstRound<4096>(); }

template <int N> void askedAgain() {
  plain<N><<<1, N>>>(); // expect: block-size error "2048"
  if constexpr (N < MAX_THREADS)
    askedAgain<2 * N>();
}
template <class T> void later() { askedAgain<2048>(); }
void earlier() { askedAgain<1024>(); }
void last() { later<float>(); }

template <int N> void closed(int n) {
  if constexpr (IS_TIMED)
    cudaDeviceSynchronize();
  if (n == N)
    plain<N><<<1, N>>>(); // expect: block-size error "2048"
  else if constexpr (N < 2048)
    closed<2 * N>(n);
}
void known(int n) { closed<32>(n); }
