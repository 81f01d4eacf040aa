// A device pass runs the host code again only where that differs, with the same findings.
// RUN: %expect %s
// RUN: %expect %s --no-shortcuts
// RUN: not %launchlint --arch=sm_75,sm_80 -DON_HOST %s | FileCheck %s
// arch: sm_75,sm_80
__device__ constexpr int rows() {
#if __CUDA_ARCH__ >= 800
  return 64;
#else
  return 256;
#endif
}

template <int Scale> __global__ void __launch_bounds__(rows() * Scale) bounded() {}
__global__ void staged(float *x) {
  __shared__ float tile[rows()];
  tile[threadIdx.x] = *x;
  *x = tile[0];
}

void run(float *x) {
  bounded<1><<<1, 128>>>(); // expect: exceeds-bounds error "sm_80"
  bounded<2><<<1, 128>>>();
  staged<<<1, 128>>>(x); // expect: block-mismatch warning "sm_80"
#ifdef ON_HOST
  // CHECK: :[[@LINE+1]]:{{.*}} 256 on the host{{.*}} 64 on sm_80 [launch-arch-dependent]
  bounded<4><<<1, rows()>>>();
#endif
}
