// The arithmetic and the launchers of some libraries are known even if their headers are missing.
// RUN: %expect %s
// arch: sm_90
#include <hydrogen/device/GPU.hpp>
#include <opencv2/core/cuda/common.hpp>
#include <raft/util/cuda_utils.cuh>

__global__ void k() {}

void withRaft(int rows) {
  k<<<1, dim3(raft::WarpSize, raft::warp_size() + 1)>>>(); // expect: block-size error "1056"
  k<<<1, raft::alignTo(1025, 32)>>>();                     // expect: block-size error "1056"
  k<<<1, raft::round_up_safe<long>(1025, 64)>>>();         // expect: block-size error "1088"
  k<<<1, raft::round_down_safe(1055, 32)>>>();
  k<<<1, raft::notModelled(2048)>>>();
  k<<<dim3(1, raft::ceildiv(rows, 4)), 32>>>(); // expect: grid-size warning "rows = 262141"
}
void withoutOverflow(int rows) {
  k<<<dim3(1, raft::div_rounding_up_safe(rows, 2)), 32>>>(); // expect: grid-size warning "rows = 131071"
}

namespace cv::cuda::device {
void withOpenCv(int rows) {
  k<<<dim3(1, divUp(rows, 8)), 32>>>(); // expect: grid-size warning "rows = 524281"
}
} // namespace cv::cuda::device

void withHydrogen() {
  hydrogen::gpu::LaunchKernel(k, dim3(1), dim3(256, 256), 0, nullptr); // expect: block-size error "65536"
}
