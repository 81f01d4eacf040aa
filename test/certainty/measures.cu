// The measures of one object do not contradict each other in a witness, whatever its library.
// RUN: %expect %s
// arch: sm_90
#include "missing.h"
#include <torch/extension.h>

__global__ void k() {}
#define ROWS(count) k<<<dim3(4, count), 256>>>()
struct Matrix {
  int rows, cols, size;
};

namespace fires {
void notEmpty(at::Tensor x) {
  if (x.numel() == 0)
    return;
  ROWS(x.size(0)); // expect: grid-size warning "x.size(0) = 65536"
}
void ownNotEmpty(const Matrix *m) {
  if (m->size != 0)
    ROWS(m->rows); // expect: grid-size warning "m->rows = 65536"
}
void otherAxis(const Eigen::MatrixXf &x) {
  if (x.cols() <= 16)
    ROWS(x.rows()); // expect: grid-size warning "x.rows() = 65536"
}
void otherObject(const Matrix &a, const Matrix &b) {
  if (a.size <= 1024)
    ROWS(b.rows); // expect: grid-size warning "b.rows = 65536"
}
void sameButUnchecked(const cv::Mat &x, const cv::Mat &y) {
  CV_Assert(x.size() == y.size());
  ROWS(x.rows); // expect: grid-size warning "x.rows = 65536"
}
void fewAxes(const phi::DenseTensor &x) {
  if (x.dims().size() == 2)
    ROWS(x.dims()[0]); // expect: grid-size warning "65536"
}
void narrowRows(at::Tensor x) {
  TORCH_CHECK(x.size(-1) <= 256 && x.numel() > 0);
  ROWS(x.size(0)); // expect: grid-size warning "x.size(0) = 65536"
}
void middleAxis(at::Tensor x) {
  TORCH_CHECK(x.dim() == 4 && x.size(-1) == 128);
  ROWS(x.size(1)); // expect: grid-size warning "x.size(1) = 65536"
}
void productNotEmpty(at::Tensor x) {
  if (x.numel() != 0)
    ROWS(x.size(0) * x.size(1)); // expect: grid-size warning "grid.y is 65536"
}
void rowsOfOneWidth(at::Tensor x) {
  TORCH_CHECK(x.size(-1) == 128);
  ROWS(x.numel() / x.size(-1)); // expect: grid-size warning "x.numel() = 8388608"
}
void filled(cv::cuda::GpuMat &x) {
  x.setTo(0);
  ROWS(x.rows); // expect: grid-size warning "x.rows = 65536"
}
void noList(const Problem &problem) {
  if (problem.dim == hiddenSize())
    ROWS(problem.rows); // expect: grid-size warning "problem.rows = 65536"
}
void otherAxisOutOfSight(at::Tensor x) {
  if (fits(x.size(1)))
    ROWS(x.size(0)); // expect: grid-size warning "x.size(0) = 65536"
}
} // namespace fires

namespace silent {
void ownCount(const Matrix *m) {
  if (m->size <= 65535)
    ROWS(m->rows);
}
void count(const Eigen::MatrixXf &x) {
  if (x.size() <= 65535)
    ROWS(x.rows());
}
void countAndList(const phi::DenseTensor &x) {
  if (x.numel() <= 1024)
    ROWS(x.dims()[0]);
}
void extent(const View &x) {
  if (x.extent(0) <= 65535)
    ROWS(x.rows());
}
void height(const cv::Mat &x) {
  CV_Assert(x.size().height <= 65535);
  ROWS(x.rows);
}
void fixedSize(const cv::Mat &x) {
  if (x.size() == cv::Size(640, 480))
    ROWS(x.rows);
}
void sameShape(const tensorflow::Tensor &x, const tensorflow::Tensor &y) {
  CHECK(x.shape() == y.shape());
  CHECK_LE(y.dim_size(0), 65535);
  ROWS(x.dim_size(0));
}
void everyAxis(const phi::DenseTensor &x) {
  auto sizes = x.dims();
  for (int i = 0; i < sizes.size(); ++i)
    PADDLE_ENFORCE_LE(sizes[i], 1024, "too large");
  ROWS(sizes[0]);
}
void lastAxis(const phi::DenseTensor &x) {
  auto sizes = x.dims();
  if (sizes.size() == 2 && sizes[sizes.size() - 1] <= 1024)
    ROWS(sizes[1]);
}
void resized(phi::DenseTensor *out) {
  out->Resize({4, 4});
  ROWS(out->dims()[0]);
}
void changedInPlace(at::Tensor x) {
  auto narrow = x.to(at::kFloat8_e4m3fn);
  narrow.unsqueeze_(0);
  ROWS(narrow.size(0));
}
void fewMatrices(at::Tensor x) {
  TORCH_CHECK(x.dim() >= 3 && x.numel() / (x.size(-2) * x.size(-1)) <= 65535);
  ROWS(x.size(0));
}
void onlyAxis(at::Tensor x) {
  TORCH_CHECK(x.dim() == 1 && x.size(-1) <= 256);
  ROWS(x.size(0));
}
void maybeLastAxis(at::Tensor x) {
  TORCH_CHECK(x.size(-1) <= 256);
  ROWS(x.size(1));
}
void fewForItsWidth(at::Tensor x) {
  TORCH_CHECK(x.size(-1) == 128 && x.numel() <= 128 * 65535);
  ROWS(x.size(0));
}
void tilesOfRows(at::Tensor x) { ROWS((x.numel() / x.size(-1) + 15) / 16); }
void smallItems(at::Tensor x) {
  TORCH_CHECK(x.dim() >= 2);
  int64_t each = 1;
  for (int i = 1; i < x.dim(); ++i)
    each *= x.size(i);
  TORCH_CHECK(each <= 65535);
  ROWS(x.size(-1));
}
void listedShape(at::Tensor x, int batch) {
  TORCH_CHECK(x.sizes() == at::IntArrayRef({batch, 128}) && batch <= 65535);
  ROWS(x.numel() / x.size(1));
}
void rankBeforeComparison(at::Tensor x, at::Tensor out) {
  TORCH_CHECK(x.dim() == 2 && x.size(0) <= 65535);
  TORCH_CHECK(out.sizes() == x.sizes() && x.size(1) == 128);
  ROWS(x.numel() / x.size(1));
}
void rankFixedElsewhere(at::Tensor x) {
  auto matrix = x.flatten(0, -2);
  TORCH_CHECK(matrix.size(0) <= 65535 && matrix.size(1) == 128);
  ROWS(matrix.numel() / matrix.size(1));
}
void atLeastOnePair(at::Tensor x) {
  TORCH_CHECK(x.size(-2) == 2 && x.size(-1) == 12288);
  k<<<x.numel() / x.size(-1) / 2, 256>>>();
}
void rowsInLoop(at::Tensor x) {
  TORCH_CHECK(x.size(-1) == 128);
  int64_t rows = 1;
  for (int i = 0; i < x.dim() - 1; ++i)
    rows *= x.size(i);
  TORCH_CHECK(rows <= 65535);
  ROWS(x.numel() / x.size(-1));
}
void countOutOfSight(at::Tensor x) {
  if (fits(x.numel()))
    ROWS(x.size(0));
}
void strideInList(at::Tensor x) {
  TORCH_CHECK(x.stride(0) <= 65535);
  ROWS(x.strides().front());
}
void sameType(at::Tensor x, at::Tensor weight) {
  at::TensorArg first{x, "x", 1}, second{weight, "weight", 2};
  at::checkAllSameType("sameType", {first, second});
  TORCH_CHECK(weight.scalar_type() == at::kFloat);
  k<<<1, 256 * x.element_size()>>>();
}
} // namespace silent
