// Types that are built from unknown ones leave the launches around them intact.
// RUN: %expect %s
// arch: sm_90
#include <memory>
#include <missing/library.h>
__global__ void plain() {}

template <class T> struct Pool {
  explicit Pool(int size = 0) {}
};
using Alias = ext::Stage;

struct Implicit : Pool<ext::Item> {
  explicit Implicit(int n) : n(n) {}
  int n;
};
struct Explicit : Pool<ext::Item>, Alias {
  Explicit() : Pool<ext::Item>(4), Alias(1) {}
  void run() { plain<<<1, 1056>>>(); } // expect: block-size error
};
template <class T> struct Generic : Pool<ext::Item> {
  Generic() {}
};

void constructed() {
  Implicit a(1);
  Generic<int> b;
  plain<<<1, 1088>>>(); // expect: block-size error
}

void owned(std::shared_ptr<ext::Index> &index) {
  index = std::make_shared<ext::Index>(ext::build(1));
  plain<<<1, 1120>>>(); // expect: block-size error
}
