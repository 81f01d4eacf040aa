// The standard library's bodies are skipped, but what its factories make is instantiated.
// RUN: %launchlint --exit-zero --no-cache --verbose --arch=sm_90 %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='[launch-' --implicit-check-not=incomplete

#include <memory>
#include <string>

template <int N> __global__ void __launch_bounds__(N) k() {}
template <int N> __global__ void __launch_bounds__(N) j() {}

struct Op {
  virtual void run(int blocks) = 0;
  virtual ~Op() = default;
};

template <int N> struct Tiled : Op {
  Tiled(const std::string &, int &) {}
  // CHECK: :[[@LINE+1]]:{{.*}} block of 128 threads exceeds the 64 that 'k<64>' allows [launch-exceeds-bounds]
  void run(int blocks) override { k<N><<<blocks, 2 * N>>>(); }
};

template <int N> struct Inner : Op {
  // CHECK: :[[@LINE+1]]:{{.*}} block of 96 threads exceeds the 32 that 'j<32>' allows [launch-exceeds-bounds]
  void run(int blocks) override { j<N><<<blocks, 3 * N>>>(); }
};

template <int N> struct Outer {
  Outer() : inner(std::make_shared<Inner<N / 2>>()) {}
  std::shared_ptr<Op> inner;
};

// As when a missing header holds the last level.
template <int L> struct Level {
  Level() { std::make_shared<Level<L + 1>>(); }
};

struct Elsewhere;

std::unique_ptr<Op> make(int uses) {
  std::make_unique<Outer<64>>();
  std::make_shared<Level<0>>();
  std::make_shared<Elsewhere>();
  return std::make_unique<Tiled<64>>("tiled", uses);
}
