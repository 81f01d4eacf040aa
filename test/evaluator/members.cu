// A member is known in any object if the class alone decides it.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_90
__global__ void k() {}

class Constant {
  const int threads = 2048;

public:
  void elsewhere();
  void run() { k<<<1, threads>>>(); } // expect: block-size error "2048" // launch: block=2048
};

class OneConstructor {
  dim3 block;
  int rows;

public:
  explicit OneConstructor(int rows) : block(16, 16, 8), rows(rows) {}
  void run() { k<<<rows, block>>>(); } // expect: block-size error "2048"
  // launch: grid=? block=16x16x8
};

class TwoConstructors {
  const int threads = 2048;

public:
  TwoConstructors() = default;
  explicit TwoConstructors(int threads) : threads(threads) {}
  void run() { k<<<1, threads>>>(); } // expect: block-size error "2048"
  // launch: block=? | block=2048
};

class TunedElsewhere {
  int threads = 2048;

public:
  void tune();
  void run() { k<<<1, threads>>>(); } // launch: block=?
};

class TunedHere {
  dim3 block{2048};

public:
  void tune() { block = dim3(256); }
  void run() { k<<<1, block>>>(); } // launch: block=?x?x?
};

class Befriended {
  int threads = 2048;
  friend struct Tuner;

public:
  void run() { k<<<1, threads>>>(); } // launch: block=?
};

struct Public {
  Public() : threads(2048) {}
  int threads;
  void run() { k<<<1, threads>>>(); } // launch: block=?
};

class AllAgree {
  const int threads = 2048;

public:
  AllAgree() {}
  explicit AllAgree(int) {}
  void run() { k<<<1, threads>>>(); } // expect: block-size error "2048" // launch: block=2048
};

class OneOverrides {
  const int threads = 2048;

public:
  OneOverrides() {}
  explicit OneOverrides(int n) : threads(n) {}
  void run() { k<<<1, threads>>>(); } // expect: block-size error "2048"
  // launch: block=? | block=2048
};

class Related {
  const int n;
  const bool isLarge;

public:
  explicit Related(int n) : n(n), isLarge(n > 1024) {}
  void run() {
    if (n <= 4096 && !isLarge)
      k<<<1, n>>>(); // launch: block=0..1024
  }
};

__global__ void optedIn() {}
struct OptsIn {
  cudaError_t status =
      cudaFuncSetAttribute(optedIn, cudaFuncAttributeMaxDynamicSharedMemorySize, 80000);
  void run() { optedIn<<<1, 256, 80000>>>(); } // launch: block=256 shared=80000
};
