// RUN: %expect %s
// arch: sm_90
// args: --checks=unchecked-block
#include <algorithm>
#include <cassert>

__global__ void work() {}
__global__ void __launch_bounds__(256) capped() {}

namespace fires {
void perColumn(int columns) {
  work<<<1, columns>>>(); // expect: unchecked-block warning "columns = 1025"
}
void warpPerHead(int heads) {
  if (heads > 0)
    work<<<1, dim3(32, heads)>>>(); // expect: unchecked-block warning "heads = 33" "1056 threads"
}
struct Shape { int hidden; };
void againstBounds(const Shape &shape) {
  capped<<<1, shape.hidden / 4>>>(); // expect: unchecked-block warning "hidden = 1028" "the 256"
}
void depth(int planes) {
  work<<<1, dim3(1, 1, planes)>>>(); // expect: unchecked-block warning "planes = 65"
}
} // namespace fires

namespace silent {
void clamped(int n) { work<<<1, std::min(n, 1024)>>>(); }
void asserted(int n) {
  assert(n <= 256);
  capped<<<1, n>>>();
}
void narrowType(unsigned char n) { work<<<1, n>>>(); }
void namedLikeALimit(int maxThreadsPerBlock) { work<<<1, maxThreadsPerBlock>>>(); }
bool isSupported(int n);
void validated(int n) {
  if (isSupported(n))
    work<<<1, n>>>();
}
void leftToTheDefaultCheck(int n) {
  work<<<1, std::min(n, 2048)>>>(); // expect: block-size warning
}
} // namespace silent
