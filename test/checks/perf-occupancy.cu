// RUN: not %launchlint --arch=sm_86 --checks=-*,launch-perf-occupancy --ptxas-log=%s %s \
// RUN:   | FileCheck %s --implicit-check-not='{{\[launch-}}'
// RUN: rm -rf %t && mkdir %t && cp %s %t/a.cu
// RUN: echo '{version: 1, options: {launch-perf-occupancy: {threshold: 15}}}' > %t/.launchlint.yaml
// RUN: %launchlint --arch=sm_86 --checks=-*,launch-perf-occupancy --ptxas-log=%s %t/a.cu | count 0

// ptxas info : Compiling entry function '_Z5heavyv' for 'sm_86'
// ptxas info : Used 200 registers
__global__ void heavy() {}
__global__ void k() {}
__global__ void __launch_bounds__(64) narrow() {}

void reported(int N) {
  // CHECK: :[[@LINE+3]]:{{.*}} warning: theoretical occupancy is at most 33.3%{{.*}}, limited by blocks [launch-perf-occupancy]
  // CHECK: note: blocks of 96 threads would reach 100% on sm_86
  // CHECK: note: low occupancy can be deliberate
  k<<<N, 32>>>();
  // CHECK: :[[@LINE+2]]:{{.*}} warning: {{.*}} [launch-perf-occupancy]
  // CHECK: note: blocks of 64 threads would reach 66.7%
  narrow<<<N, 32>>>();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} 16.7%{{.*}}, limited by shared memory [launch-perf-occupancy]
  k<<<N, 128, 40000>>>();
  // CHECK: :[[@LINE+2]]:{{.*}} warning: theoretical occupancy is 16.7%{{.*}}, limited by registers [launch-perf-occupancy]
  // CHECK: note: no block size does better on sm_86
  heavy<<<N, 256>>>();
}

void silent(int N) {
  k<<<N, 256>>>();
  k<<<N, 384, 40000>>>();
  k<<<N, N>>>();
  k<<<1, 1>>>();
  k<<<1, 2048>>>();
}
