// A function that is given a kernel and its block is judged, and counted, at each of its calls.
// RUN: %expect %s
// RUN: %launchlint %s --arch=sm_80 --checks=-*,launch-not-analysed 2>&1 | FileCheck %s
// CHECK: 17 launches
// arch: sm_80
#include <ATen/ATen.h>
#include <cassert>
#include <stdexcept>

__global__ void k(float *) {}

template <class Kernel> void start(Kernel kernel, dim3 grid, dim3 block, float *x) {
  kernel<<<grid, block>>>(x);
}
template <class Kernel> void forward(Kernel kernel, int threads, float *x) {
  start(kernel, 1, threads, x);
}
template <auto Kernel> void byTemplate(int threads, float *x) { Kernel<<<1, threads>>>(x); }
void plain(float *x) {
  start(k, 1, 256, x);
  start(k, 1, 2048, x);  // expect: block-size error "2048" "the launch itself is made here"
  start(k, 1, 2048, x);  // expect: block-size error "2048"
  forward(k, 4096, x);   // expect: block-size error "4096"
  byTemplate<k>(1056, x); // expect: block-size error "1056"
}

// One that picks the block itself is where the mistake is.
template <class Kernel> static void ownBlock(Kernel kernel, float *x) {
  kernel<<<1, 1088>>>(x); // expect: block-size error "1088"
}
void picksItself(float *x) { ownBlock(k, x); }

template <bool Timed> struct Checked {
  static void check(const cudaDeviceProp &device, const dim3 &grid) {
    TORCH_CHECK(grid.x > 0 && grid.y <= device.maxGridSize[1], "grid");
  }
  template <class Kernel, class... Arguments>
  auto start(const Kernel &kernel, dim3 grid, dim3 block, Arguments &&...arguments) const {
    check(*at::cuda::getCurrentDeviceProperties(), grid);
    if (block.x * block.y > 1024)
      throw std::runtime_error("block");
    assert(block.z <= 64);
    kernel<<<grid, block>>>(arguments...);
  }
};
#define START(KERNEL, ...)                                                                         \
  ([&] {                                                                                           \
    auto &chosen = KERNEL;                                                                         \
    return Checked<false>().start(chosen, __VA_ARGS__);                                            \
  }())

// Its checks only turn one failure into another.
void tooWide(float *x) { START(k, 1, dim3(64, 32), x); }    // expect: block-size error "2048"
void tooDeep(float *x) { START(k, 1, dim3(1, 1, 128), x); } // expect: block-size error "128"
void tooHigh(float *x) { START(k, dim3(1, 70000), 32, x); } // expect: grid-size error "70000"
void empty(float *x) { START(k, 0, 32, x); }                // expect: zero-dimension
void tries(float *x) {
  try {
    START(k, 1, 2048, x);
  } catch (const std::runtime_error &) {
    START(k, 1, 256, x);
  }
}

__global__ void untyped(at::PackedTensorAccessor64<float, 1>) {}
void typesMissing(at::Tensor t) {
  START(untyped, 1, 1120, t.packed_accessor64<float, 1>()); // expect: block-size error "1120"
}
void argumentBroken(at::Tensor t) {
  auto kept = t.expect_contiguous();
  START(k, 1, 1152, kept->data_ptr<float>()); // expect: block-size error "1152"
}

// A test that returns is a way around the launch, and one of another matter stays a guard.
template <class Kernel> void skips(Kernel kernel, dim3 block, bool ready, float *x) {
  if (block.x > 1024)
    return;
  if (!ready)
    throw std::logic_error("not ready");
  kernel<<<1, block>>>(x);
}
void guarded(float *x) {
  skips(k, 2048, true, x);
  skips(k, 48, false, x);
  skips(k, 64, true, x);
}

template <class Kernel> void silenced(Kernel kernel, int threads, float *x) {
  kernel<<<1, threads>>>(x); // NOLINT(launch-warp-multiple)
}
void throughComment(float *x) { silenced(k, 48, x); }
template <class Kernel> void twoWays(Kernel kernel, int threads, float *x) { start(kernel, 1, 32, x); }
void ownSizes(float *x) { twoWays(k, 2048, x); }

__global__ void takes(float *, float) {}
template <class K> struct Deduced {
  K kernel;
  dim3 g, b;
  template <class... A> void operator()(A... a) const { kernel<<<g, b>>>(a...); }
};
template <class K> Deduced(K, dim3, dim3) -> Deduced<K>;
void deduced() { Deduced{takes, dim3(1), dim3(2048)}(nullptr, 1.f); }
// expect: block-size error "2048"
