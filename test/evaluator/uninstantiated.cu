// A template without arguments gives a value only where every instantiation would.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_90
__global__ void k() {}

template <class T> struct Tuned {
  static int threads() { return 2048; }
  static const int rows;
  static int columns() { return 2048; }
};
template <class T> const int Tuned<T>::rows = 0;
template <> int Tuned<float>::threads() { return 256; }
template <> const int Tuned<float>::rows = 8;
template <class T> void specialisedMembers() {
  k<<<Tuned<T>::rows, Tuned<T>::threads()>>>(); // launch: grid=?x?x? block=?x?x?
  k<<<1, Tuned<T>::columns()>>>(); // expect: block-size error // launch: block=2048
}

template <class T, int N> struct Tile {};
template <class T, int N = 2048> int widthOf(Tile<T, N>) { return N; }
template <class T, int N = 2048> int fixedWidth(T) { return N; }
template <class T> void defaults() {
  k<<<1, widthOf(Tile<T, 256>())>>>(); // launch: block=? (really 256)
  k<<<1, fixedWidth(T())>>>(); // expect: block-size error // launch: block=2048
}

template <class T> struct Clamped {
  Clamped(int n) : n(n < 1024 ? n : 1024) {}
  operator int() const { return n; }
  int n;
};
template <class T> void converted() {
  int threads = Clamped<T>(2048);
  k<<<1, threads>>>(); // launch: block=? (really 1024)
}

template <class... Sizes> void reset(Sizes &...sizes) { ((sizes = 256), ...); }
template <class T> void pack(T other) {
  int threads = 2048;
  reset(other, threads);
  k<<<1, threads>>>(); // launch: block=? (really 256)
}
