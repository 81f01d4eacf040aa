// However a tensor's size is asked for, it is the same input, and a test of it counts.
// RUN: %expect %s
// arch: sm_80
#include <torch/extension.h>

__global__ void k() {}
template <class T> __global__ void summed(float *x) { // expect: shared-memory error "65536"
  __shared__ at::opmath_type<T> sums[16384];
  sums[threadIdx.x] = *x;
  *x = sums[1];
}
#define ROWS(count) k<<<dim3(4, count), 256>>>()

namespace fires {
void lastAxis(at::Tensor x) { ROWS(x.size(x.dim() - 1)); } // expect: grid-size warning "65536"
void first(at::Tensor x) { ROWS(x.sizes().front()); }      // expect: grid-size warning "65536"
void sameSizes(at::Tensor x) {
  ROWS(torch::empty(x.sizes(), x.options()).size(0)); // expect: grid-size warning "65536"
}
void newZeros(at::Tensor x, int n) { ROWS(x.new_zeros({n, 4}).size(0)); } // expect: grid-size warning
void channelsLast(at::Tensor x) {
  ROWS(x.contiguous(at::MemoryFormat::ChannelsLast).size(0)); // expect: grid-size warning
}
void afterOtherChecks(at::Tensor x, at::Tensor y) {
  at::TensorArg first{x, "x", 1}, second{y, "y", 2};
  at::checkAllSameGPU("afterOtherChecks", {first, second});
  TORCH_CHECK(!x.requires_grad());
  ROWS(x.size(0)); // expect: grid-size warning "65536"
}
void inMessage(int n) {
  OP_REQUIRES(context, n > 0, errors::InvalidArgument("n is ", n));
  ROWS(n); // expect: grid-size warning "65536"
}
void elementSize(at::Tensor x) {
  TORCH_CHECK(x.scalar_type() == at::kDouble);
  k<<<1, 256 * c10::elementSize(x.scalar_type())>>>(); // expect: block-size error "2048"
}
void accumulators(float *x) { summed<at::Half><<<1, 64>>>(x); }
void paddle(const phi::DenseTensor &x) { ROWS(x.dims()[0]); } // expect: grid-size warning
} // namespace fires

namespace silent {
void fewElements(at::Tensor x) {
  TORCH_CHECK(x.numel() <= 65535);
  ROWS(x.size(0));
}
void fewRows(at::Tensor x) {
  TORCH_CHECK(x.numel() / x.size(1) <= 65535);
  ROWS(x.size(0));
}
void throughAnother(at::Tensor x, at::Tensor lengths) {
  TORCH_CHECK(lengths.dim() == 1 && lengths.numel() == x.size(0) && lengths.size(0) <= 65535);
  ROWS(x.size(0));
}
void lastAxis(at::Tensor x) {
  TORCH_CHECK(x.size(-1) <= 65535);
  ROWS(x.size(x.dim() - 1));
}
void undeclaredType(at::Tensor x) {
  auto narrow = x.to(at::kFloat8_e4m3fn);
  TORCH_CHECK(narrow.size(0) <= 65535);
  ROWS(x.size(0));
}
void listFirst(const tensorflow::Tensor &x) {
  CHECK(x.shape().dim_size(0) <= 65535);
  ROWS(x.dim_size(0));
}
void listLast(tvm::ffi::TensorView x) {
  CHECK_OR_FALSE(x.size(0) <= 65535);
  ROWS(x.shape()[0]);
}
void twoLists(const paddle::Tensor &x) {
  myassert(x.dims()[0] <= 65535);
  ROWS(x.shape()[0]);
}
} // namespace silent
