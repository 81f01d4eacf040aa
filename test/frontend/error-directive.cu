// An error of the preprocessor's costs only the class or the enum that holds it.
// RUN: %launch_values %s
// arch: sm_90
#include <memory>
enum { Threads = 2048 };
struct Pair {
  int a, b;
};
enum Doubtful {
#error "the build must define the first"
  Second
};
#error "the build must define PRECISION"
enum { Later = 64 };

__global__ void k() {}
void run() {
  k<<<1, Threads>>>();                     // launch: block=2048
  k<<<1, sizeof(Pair)>>>();                // launch: block=8
  k<<<1, Later>>>();                       // launch: block=64
  k<<<1, *std::make_shared<int>(128)>>>(); // launch: block=128
  k<<<1, Second>>>();                      // launch: block=?x?x?
}
