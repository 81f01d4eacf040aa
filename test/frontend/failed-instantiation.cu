// A template stands for an instantiation that others can call, if that fails for want of a header.
// RUN: %launchlint --arch=sm_90 --exit-zero %s | FileCheck %s --implicit-check-not='[launch-'

#include "missing/storage.h"

__global__ void scale(int) {}
template <class T> struct Vector : Storage<T> {};

template <class T> struct Scaler {
  Vector<T> diagonal;
  void prepare();
};
template <class T> void Scaler<T>::prepare() {
  // CHECK: :[[@LINE+1]]:{{.*}} block of 2048 threads {{.*}} [launch-block-size]
  scale<<<1, 2048>>>(diagonal.size());
}

// Only this template's name leads there, and it is run for another class.
struct Plain {
  void prepare() {}
};
template <class S> void solve(S &scaler) { scaler.prepare(); }
void solvePlainly(Plain &plain) { solve(plain); }

template struct Scaler<float>;

// It has that instantiation's arguments.
template <class T, int Threads> void apply(Vector<T> &values) {
  if constexpr (Threads > 4096)
    scale<<<1, 8192>>>(values.size());
  // CHECK: :[[@LINE+1]]:{{.*}} block of 1536 threads {{.*}} [launch-block-size]
  scale<<<1, Threads>>>(values.size());
}
template void apply<float, 256>(Vector<float> &);
template void apply<float, 1536>(Vector<float> &);
