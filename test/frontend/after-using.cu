// The parser looks past a `using` before it acts on it, and the names there are still known.
// RUN: %expect %s
// arch: sm_90
#include <array>
#include <missing/library.h>

__global__ void k() {}
namespace library {
struct Plan {
  static int threads();
};
template <int N> struct Tile {
  static constexpr int threads = N;
};
} // namespace library

void directive() {
  using namespace std;
  array<int, 1> sizes{2048};
  k<<<1, sizes[0]>>>(); // expect: block-size error "2048"
}
void declaration() {
  using library::Tile;
  Tile<4096> tile;
  k<<<1, tile.threads>>>(); // expect: block-size error "4096"
}

using namespace library;
int Plan::threads() { return 1056; }
void definition() { k<<<1, Plan::threads()>>>(); } // expect: block-size error "1056"

using namespace std;
void Missing::run() { k<<<1, 1088>>>(); } // expect: block-size error "1088"
