// A launch is judged whatever is unknown around it.
// RUN: not %launchlint --arch=sm_80 %s | FileCheck %s --implicit-check-not='[launch-'
#include <missing/library.h>

__global__ void plain(float *) {}
template <class T, int N> __global__ void __launch_bounds__(N) typed(T *) {}

// clang-format off
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}1025{{.*}} [launch-block-size]
void parameters(ext::Array<float, 2> &a, Handle h, const Shape *s) { plain<<<a.rows(), 1025, 0, h.stream()>>>(a.data<float>()); }
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}96{{.*}} [launch-exceeds-bounds]
void templateArgument(ext::half *p) { typed<ext::half, 64><<<1, 96>>>(p); }

namespace ext {
// The namespace is known now, and its members still are not.
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}1056{{.*}} [launch-block-size]
void inside(ext::Queue<int> q) { plain<<<1, 1056>>>((Real *)q.top()); }
} // namespace ext

void declarations(float *p) {
  Session *session = open_session();
  std::map<Key, ext::List<int>> lists;
  std::string name = session->name();
  for (auto &[key, list] : lists) LOG(INFO) << key;
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}1088{{.*}} [launch-block-size]
  plain<<<1, 1088>>>(p);
}

struct Derived : public ext::Base<int>, Mixin {
  INLINE Derived() : Mixin(1) {}
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}1120{{.*}} [launch-block-size]
  void run(float *p) NOEXCEPT override { plain<<<inherited(), 1120>>>(p); }
  Field field;
};

// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}1152{{.*}} [launch-block-size]
Layer::Layer(float *p) : size(1), data{p} { plain<<<1, 1152>>>(p); }
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}1184{{.*}} [launch-block-size]
void Layer::forward() const { plain<<<this->size, 1184>>>(data); }

BEGIN_NAMESPACE
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}1216{{.*}} [launch-block-size]
LIBRARY_EXPORT Status exported(float *p) { plain<<<1, 1216>>>(p); return Status::Ok(); }
REGISTER_OPERATOR(exported)
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}1248{{.*}} [launch-block-size]
TEST(Suite, First) { plain<<<1, 1248>>>(nullptr); }
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}1280{{.*}} [launch-block-size]
TEST(Suite, Second) { plain<<<1, 1280>>>(nullptr); }
END_NAMESPACE

// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}1312{{.*}} [launch-block-size]
void lambda(float *p) { DISPATCH(kind(), float, [&] { plain<<<1, 1312>>>(p); }); }
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}1344{{.*}} [launch-block-size]
void block(float *p) { DISPATCH(kind(), T, { plain<<<1, 1344>>>(p); }); }
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}1376{{.*}} [launch-block-size]
void statements(float *p) { DISPATCH(kind(), int n = 1376; plain<<<1, n>>>(p);); }

void noSemicolon(float *p) {
  CHECK_POINTER(p)
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}1408{{.*}} [launch-block-size]
  plain<<<1, 1408>>>(p);
}

namespace outer { namespace sizes { constexpr int Wide = 1472; struct Tall { enum { Value = 1504 }; }; } }
namespace outer { using sizes::Wide; }
namespace outer { sizes::Tall Shape; }
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}2976{{.*}} [launch-block-size]
void firstInNamespace(float *p) { plain<<<1, outer::Wide + outer::Shape.Value>>>(p); }

void beingTyped() { int n = min(1, ; }
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}1440{{.*}} [launch-block-size]
void afterIt(float *p) { plain<<<1, 1440>>>(p); }
