// A method that is run by itself is not held to what the code that makes its object rules out.
// RUN: %expect %s
// arch: sm_75
#include <memory>
template <int N> __global__ void k() {}
template <int Kb> void launch() {
  cudaFuncSetAttribute(k<Kb>, cudaFuncAttributeMaxDynamicSharedMemorySize, Kb * 1024);
  k<Kb><<<1, 128, Kb * 1024>>>(); // expect: shared-memory remark "204800"
}
struct Op {
  virtual bool fits() const { return true; }
  virtual void run() = 0;
};

template <int Kb> struct Staged : Op {
  void run() override { launch<Kb>(); }
};
template <int Kb> struct Eager {
  Eager(float *) { launch<Kb>(); }
};
std::unique_ptr<Op> make(float *data) {
  cudaDeviceProp p;
  cudaGetDeviceProperties(&p, 0);
  if (p.major < 9)
    return std::make_unique<Staged<32>>();
  std::make_shared<Eager<200>>(data);
  return std::make_unique<Staged<200>>();
}

template <int N> struct Asked : Op {
  bool fits() const override { return N <= 1024; }
  void run() override { k<N><<<1, N>>>(); }
};
template <int N> void tryOne() {
  std::unique_ptr<Op> op = std::make_unique<Asked<N>>();
  if (op->fits())
    op->run();
}
void tryAll() {
  tryOne<256>();
  tryOne<2048>();
}

// No GPU can run this one, and nothing asks it.
template <int N> struct Unasked : Op {
  void run() override { k<N><<<1, N>>>(); } // expect: block-size error "4096"
};
void runSmall() { std::make_unique<Unasked<64>>()->run(); }
std::unique_ptr<Op> makeLarge() { return std::make_unique<Unasked<4096>>(); }
