// The parser reads ahead before it enters a scope or acts on a `using`. The names there are known.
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

namespace other {
template <int N> struct Size {
  int n = N;
};
template <class T> int pick(T) { return 2048; }
struct Base {
  template <int N> struct Inner {
    int n = N;
  };
  struct Limits {
    static const int most = 1120;
  };
  static const int threads;
};
} // namespace other
namespace other {
Size<1152> reopened() { return {}; }
} // namespace other
template <> int other::pick(Size<1>) { return 256; }
const int other::Base::threads = Limits::most;
struct Derived : other::Base {
  Inner<1184> first;
};
void scopes() {
  k<<<1, other::pick(other::Size<1>())>>>();
  k<<<1, other::Base::threads>>>(); // expect: block-size error "1120"
  k<<<1, other::reopened().n>>>();  // expect: block-size error "1152"
  k<<<1, Derived().first.n>>>();    // expect: block-size error "1184"
}

other::Base ofAnotherScope(Size<int, int> size) {
  k<<<1, 1216>>>(); // expect: block-size error "1216"
  return {};
}
