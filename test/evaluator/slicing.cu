// A copy of a base is of the base's class, however it is made.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_90
#include <utility>
#include <vector>
__global__ void k() {}

struct Base { virtual int threads() const { return 256; } };
struct Wide : Base { int threads() const override { return 2048; } };

void assigned() {
  Wide wide;
  Base base;
  base = wide;
  k<<<1, base.threads()>>>(); // launch: block=256
}

void pushed() {
  std::vector<Base> all;
  all.push_back(Wide());
  k<<<1, all[0].threads()>>>(); // launch: block=?
}

void pushedWhole() {
  std::vector<Wide> all;
  all.push_back(Wide());
  k<<<1, all[0].threads()>>>(); // expect: block-size error // launch: block=2048
}

void swapped() {
  Base base;
  Wide wide;
  std::swap(base, static_cast<Base &>(wide));
  k<<<1, base.threads()>>>(); // launch: block=?
}

struct Narrow : Wide { int threads() const override { return 64; } };
void assignedThroughBase(Wide &mayBeNarrow) {
  mayBeNarrow = Wide();
  k<<<1, mayBeNarrow.threads()>>>(); // launch: block=?
}
