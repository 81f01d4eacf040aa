// A framework calls an override on objects that this program made, so its members are no inputs.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_90
__global__ void k() {}

struct Test {
  virtual void run() = 0;
};
void enrol(Test *);

struct Sweep : Test {
  explicit Sweep(int threads) : threads(threads) {}
  void run() override {
    if (threads == 2048)
      k<<<1, 2048>>>(); // launch: block=2048 undecided (really unreached)
    if (threads > 0)
      k<<<1, 1056>>>(); // expect: block-size error // launch: block=1056
  }
  int threads;
};

int main() { enrol(new Sweep(256)); }
