// A default argument that a missing header would declare costs only its own value.
// RUN: %launchlint --arch=sm_90 --exit-zero %s | FileCheck %s --implicit-check-not='[launch-'

#include "generated/version.h"
#include <vector>

__global__ void k() {}
struct Label {
  long id;
};

void plain(int threads, const Label &label = BUILD_LABEL, const long &id = build::id()) {
  // CHECK: :[[@LINE+1]]:{{.*}} block of 2048 threads {{.*}} [launch-block-size]
  k<<<id, threads>>>();
}

struct Runner {
  void run() { start(1536); }
  void start(int threads, const Label &label = BuildLabel(1, 2), int blocks = 1) {
    // CHECK: :[[@LINE+1]]:{{.*}} block of 1536 threads {{.*}} [launch-block-size]
    k<<<blocks, threads>>>();
  }
};

template <class T> void generic(T, int threads, const long &blocks = BUILD_BLOCKS) {
  // CHECK: :[[@LINE+1]]:{{.*}} block of 4096 threads {{.*}} [launch-block-size]
  k<<<blocks, threads>>>();
}

extern Missing usual;
void unnamed(const Label & = usual, Label && = std::move(usual));

typedef const Label &LabelRef;
using Handle = LabelRef;
template <class T> using In = const T &;
void aliased(int threads, LabelRef a = BUILD_A, Handle = BUILD_B, In<Label> c = BUILD_C,
             std::vector<Label>::const_reference d = BUILD_D) {
  // CHECK: :[[@LINE+1]]:{{.*}} block of 1056 threads {{.*}} [launch-block-size]
  k<<<1, threads>>>();
}

template <class T> struct Traits {
  using type = T &;
};
enum Kind { Plain };
void namesake(int threads, Kind type = Plain) {
  // CHECK: :[[@LINE+1]]:{{.*}} block of 1088 threads {{.*}} [launch-block-size]
  k<<<1, threads>>>();
}

// One that is known still counts.
constexpr int Many = 1280;
template <class T> void sized(T, const dim3 &block = dim3(Many), const int &more = Many + 32);
template <class T> void sized(T, const dim3 &shape, const int &threads) {
  // CHECK: :[[@LINE+1]]:{{.*}} block of 1280 threads {{.*}} [launch-block-size]
  k<<<1, shape>>>();
  // CHECK: :[[@LINE+1]]:{{.*}} block of 1312 threads {{.*}} [launch-block-size]
  k<<<1, threads>>>();
}

int main() {
  unnamed();
  aliased(1056);
  namesake(1088);
  sized(1);
  plain(2048);
  Runner().run();
  generic(1.0f, 4096);
}
