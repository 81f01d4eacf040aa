// Without `-std`, code that needs C++20 gets it.
// RUN: not %launchlint --arch=sm_80 %s | FileCheck %s --implicit-check-not='[launch-'
template <int N>
concept Wide = N > 100;
template <int N> constexpr int threads = Wide<N> ? 2048 : 32;
__global__ void plain() {}

// clang-format off
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}2048{{.*}} [launch-block-size]
void wide() { plain<<<1, threads<200>>>>(); }
void narrow() { plain<<<1, threads<2>>>>(); }
