// RUN: not %launchlint --gpu=H100 --checks=-*,launch-perf-tail --ptxas-log=%s %s \
// RUN:   | FileCheck %s --implicit-check-not='{{\[launch-}}'
// RUN: %launchlint --arch=sm_90 --checks=-*,launch-perf-tail %s | count 0

// ptxas info : Compiling entry function '_Z5heavyv' for 'sm_90'
// ptxas info : Used 128 registers
__global__ void heavy() {}
__global__ void k() {}

void reported() {
  // CHECK: :[[@LINE+3]]:{{.*}} warning: grid of 1100 blocks is 1 full wave of 1056 on the H100 SXM5 80 GB, and a tail of 44 blocks [launch-perf-tail]
  // CHECK: note: {{.*}} launch 1056 blocks that loop, or 4224 or more
  // CHECK: note: registers are not known
  k<<<1100, 256>>>();
  // CHECK: :[[@LINE+2]]:{{.*}} warning: grid of 793 blocks is 3 full waves of 264 {{.*}} [launch-perf-tail]
  // CHECK-NOT: note: registers are not known
  heavy<<<793, 256>>>();
}

void silent(int N) {
  k<<<1000, 256>>>();
  k<<<2 * 1056, 256>>>();
  k<<<4 * 1056 + 1, 256>>>();
  heavy<<<1100, 256>>>();
  k<<<N, 256>>>();
  k<<<1100, 256, N>>>();
}
