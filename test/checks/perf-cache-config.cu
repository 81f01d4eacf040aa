// RUN: not %launchlint --arch=sm_90 --checks=-*,launch-perf-cache-config %s \
// RUN:   | FileCheck %s --implicit-check-not='{{\[launch-}}'
// RUN: %launchlint --arch=sm_61 --checks=-*,launch-perf-cache-config %s | count 0

template <int> __global__ void plain() {}
template <int> __global__ void tiled(float *Out) {
  extern __shared__ float Tile[];
  *Out = Tile[threadIdx.x];
}

void reported(float *Out, int N) {
  cudaFuncSetCacheConfig(tiled<0>, cudaFuncCachePreferL1);
  // CHECK: :[[@LINE+2]]:{{.*}} warning: cudaFuncCachePreferL1 leaves room for 1 block of 16384 bytes of shared memory, where 8 could be resident [launch-perf-cache-config]
  // CHECK: :[[@LINE-2]]:{{.*}} note: preference set here
  tiled<0><<<N, 256, 16384>>>(Out);

  cudaFuncSetAttribute(plain<0>, cudaFuncAttributePreferredSharedMemoryCarveout, 100);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: a carve-out of 100% takes room from the L1 cache, but 'plain<0>' uses no shared memory [launch-perf-cache-config]
  plain<0><<<N, 256>>>();

  cudaFuncSetAttribute(tiled<1>, cudaFuncAttributePreferredSharedMemoryCarveout, 25);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: a carve-out of 25% cannot be met, since one block needs 200000 bytes of shared memory [launch-perf-cache-config]
  tiled<1><<<N, 256, 200000>>>(Out);
}

void silent(float *Out, int N) {
  cudaFuncSetCacheConfig(plain<1>, cudaFuncCachePreferL1);
  plain<1><<<N, 64>>>();
  cudaFuncSetCacheConfig(tiled<2>, cudaFuncCachePreferShared);
  tiled<2><<<N, 256, 16384>>>(Out);
  tiled<2><<<N, 256>>>(Out);
  cudaFuncSetCacheConfig(tiled<3>, cudaFuncCachePreferL1);
  tiled<3><<<N, 1024, 1024>>>(Out);
  tiled<3><<<N, 256, N>>>(Out);
  cudaFuncSetAttribute(tiled<4>, cudaFuncAttributePreferredSharedMemoryCarveout, N);
  tiled<4><<<N, 256, 16384>>>(Out);
  tiled<5><<<N, 256, 16384>>>(Out);
}
