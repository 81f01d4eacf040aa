// A member is known in any object if the class alone decides it.
// RUN: %expect %s
// arch: sm_90
__global__ void k() {}

class Constant {
  const int threads = 2048;

public:
  void elsewhere();
  void run() { k<<<1, threads>>>(); } // expect: block-size error "2048"
};

class OneConstructor {
  dim3 block;
  int rows;

public:
  explicit OneConstructor(int rows) : block(16, 16, 8), rows(rows) {}
  void run() { k<<<rows, block>>>(); } // expect: block-size error "2048"
};

class TwoConstructors {
  const int threads = 2048;

public:
  TwoConstructors() = default;
  explicit TwoConstructors(int threads) : threads(threads) {}
  void run() { k<<<1, threads>>>(); }
};

class TunedElsewhere {
  int threads = 2048;

public:
  void tune();
  void run() { k<<<1, threads>>>(); }
};

class TunedHere {
  dim3 block{2048};

public:
  void tune() { block = dim3(256); }
  void run() { k<<<1, block>>>(); }
};

class Befriended {
  int threads = 2048;
  friend struct Tuner;

public:
  void run() { k<<<1, threads>>>(); }
};

struct Public {
  Public() : threads(2048) {}
  int threads;
  void run() { k<<<1, threads>>>(); }
};
