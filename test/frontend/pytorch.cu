// An extension is linted without PyTorch.
// RUN: not %launchlint --arch=sm_80 %s | FileCheck %s --implicit-check-not='[launch-'
#include <ATen/cuda/CUDAContext.h>
#include <torch/extension.h>

template <class T> __global__ void tiled(T *) {}

// clang-format off
void perType(torch::Tensor x) {
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "tiled", [&] {
    // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}} [launch-shared-memory]
    tiled<scalar_t><<<1, 256, 8192 * sizeof(scalar_t), at::cuda::getCurrentCUDAStream()>>>(x.data_ptr<scalar_t>());
  });
}

void guarded(torch::Tensor x) {
  const int threads = 2048;
  TORCH_CHECK(threads <= 1024, "too many threads: ", threads);
  tiled<float><<<1, threads>>>(x.data_ptr<float>());
}

void fromDevice(torch::Tensor x) {
  const int threads = at::cuda::getCurrentDeviceProperties()->maxThreadsPerMultiProcessor;
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}2048{{.*}} [launch-block-size]
  tiled<float><<<1, threads>>>(x.some_new_method().data_ptr<float>());
}

void fromWarps(torch::Tensor x) {
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}1056{{.*}} [launch-block-size]
  tiled<float><<<1, 33 * at::cuda::warp_size()>>>(x.data_ptr<float>());
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("per_type", &perType); }
