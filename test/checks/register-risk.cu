// RUN: %expect %s
// RUN: not %launchlint --arch=sm_80 -DHEAVIER %s | FileCheck %s
// A cap or a build's count settles it.
// RUN: %launchlint --arch=sm_80 %s -- -maxrregcount=64 | count 0
// RUN: %launchlint --arch=sm_80 --ptxas-log=%s %s | count 0
// arch: sm_80
#include <cub/cub.cuh>

// ptxas info : Compiling entry function '_Z4scanPfi' for 'sm_80'
// ptxas info : Used 62 registers
// ptxas info : Compiling entry function '_Z6smoothPdi' for 'sm_80'
// ptxas info : Used 64 registers

__global__ void scan(float *x, int n) {
  using Scan = cub::BlockScan<float, 1024>;
  __shared__ Scan::TempStorage storage;
  for (int i = threadIdx.x; i < n; i += 1024) {
    float values[4] = {x[i], x[i + n], x[i + 2 * n], x[i + 3 * n]};
    Scan(storage).InclusiveSum(values[0], values[1]);
    x[i] = values[1] + values[2] * values[3];
  }
}
__device__ void smoothRow(double *x, int n) {
  double window[24];
  for (int i = 0; i < n; ++i)
    for (int k = 0; k < 24; ++k)
      x[i] += window[k] = exp(x[i + k]) / n;
}
__global__ void smooth(double *x, int n) { smoothRow(x, n); }

namespace fires {
void primitive(float *x, int n) {
  scan<<<1, 1024>>>(x, n); // expect: register-risk remark "64 registers" "cub::BlockScan"
}
void inCallee(double *x, int n) {
  smooth<<<n, dim3(32, 32)>>>(x, n); // expect: register-risk remark "local variables"
  smooth<<<n, 960>>>(x, n);          // expect: register-risk "here too"
}
} // namespace fires

#ifdef HEAVIER
__global__ void smoothTwice(double *x, int n) {
  using Scan = cub::BlockScan<double, 1024>;
  __shared__ Scan::TempStorage storage;
  for (int i = threadIdx.x; i < n; i += 1024)
    Scan(storage).InclusiveSum(x[i], x[i]);
  smoothRow(x, n);
}
// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} 'smoothTwice' looks heavy enough to need more
void aboveTheLimit(double *x, int n) { smoothTwice<<<n, 1024>>>(x, n); }
#endif

namespace silent {
__global__ void __launch_bounds__(1024) bounded(double *x, int n) { smoothRow(x, n); }
__global__ void __maxnreg__(64) capped(double *x, int n) { smoothRow(x, n); }
__global__ void light(float *x, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    x[i] = expf(x[i]) / n;
}
void run(double *x, float *y, int n, int threads) {
  bounded<<<n, 1024>>>(x, n);
  capped<<<n, 1024>>>(x, n);
  light<<<n, 1024>>>(y, n);
  smooth<<<n, 512>>>(x, n);
  smooth<<<n, threads>>>(x, n);
}
} // namespace silent
