// RUN: not %launchlint --gpu=H100 --checks=-*,launch-perf-small-grid %s \
// RUN:   | FileCheck %s --implicit-check-not='{{\[launch-}}'
// RUN: %launchlint --arch=sm_90 --checks=-*,launch-perf-small-grid %s | count 0
// RUN: %launchlint --gpu=H100 %s | count 0

__global__ void k() {}

void reported(int N) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: grid of 16 blocks leaves 116 of the 132 SMs of the H100 SXM5 80 GB idle [launch-perf-small-grid]
  k<<<dim3(4, 4), 128>>>();
  // CHECK: :[[@LINE+2]]:{{.*}} warning: grid of 200 blocks is under one wave of 1056 on the {{.*}}, though no SM stays idle [launch-perf-small-grid]
  // CHECK: note: registers are not known
  k<<<200, 256>>>();
  // CHECK: :[[@LINE+2]]:{{.*}} warning: grid of at most 64 blocks leaves 68 of {{.*}} [launch-perf-small-grid]
  if (N > 0 && N <= 64)
    k<<<N, 256>>>();
}

void silent(int N) {
  k<<<1056, 256>>>();
  k<<<132, 1024, 40000 + N % 1024>>>();
  k<<<N, 256>>>();
  k<<<1, 1>>>();
  cudaDeviceProp Device;
  cudaGetDeviceProperties(&Device, 0);
  k<<<Device.multiProcessorCount, 256>>>();
}
