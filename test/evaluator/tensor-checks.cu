// PyTorch's own checks of shapes, and its further ways to a tensor's sizes.
// RUN: %expect %s
// arch: sm_90
#include <torch/extension.h>

__global__ void k() {}
#define LAUNCH(rows) k<<<dim3(1, rows), 32>>>()

void afterChecksOfTypes(at::Tensor x, at::Tensor y) {
  at::TensorArg first{x, "x", 1}, second{y, "y", 2};
  at::checkAllSameType("f", {first, second});
  at::checkSameType("f", first, second);
  at::checkSameGPU("f", first, second);
  at::checkScalarType("f", first, at::kFloat);
  at::checkDim("f", first, 3);
  LAUNCH(x.size(0)); // expect: grid-size warning "x.size(0) = 65536"
}

void freeAxisOfList(at::Tensor x) {
  at::checkSize("f", at::TensorArg(x, "x", 1), {x.size(0), 3});
  LAUNCH(x.size(0)); // expect: grid-size warning "x.size(0) = 65536"
}
void fixedAxisOfList(at::Tensor x) {
  at::checkSize("f", at::TensorArg(x, "x", 1), {x.size(0), 3});
  LAUNCH(x.size(1));
}
void oneAxis(at::Tensor x) {
  at::checkSize("f", at::TensorArg(x, "x", 1), 1, 64);
  LAUNCH(x.size(1));
}
void otherAxis(at::Tensor x) {
  at::checkSize("f", at::TensorArg(x, "x", 1), 1, 64);
  LAUNCH(x.size(0)); // expect: grid-size warning "x.size(0) = 65536"
}
void elements(at::Tensor x) {
  at::checkNumel("f", at::TensorArg(x, "x", 1), 4096);
  LAUNCH(x.size(0));
}
void rankOfOne(at::Tensor x) {
  at::checkDim("f", x, "x", 1, 1);
  TORCH_CHECK(x.size(-1) <= 65535);
  LAUNCH(x.size(0));
}
void sameAsChecked(at::Tensor x, at::Tensor y) {
  at::checkSameSize("f", at::TensorArg(x, "x", 1), at::TensorArg(y, "y", 2));
  TORCH_CHECK(y.size(0) <= 65535);
  LAUNCH(x.size(0));
}
at::Tensor table();
void sameAsOpaque(int rows) {
  at::checkSize("f", at::TensorArg(table(), "table", 1), {rows, 3});
  LAUNCH(rows);
}

void comparedWithUnchecked(at::Tensor x, at::Tensor y) {
  TORCH_CHECK(x.is_same_size(y));
  LAUNCH(x.size(0)); // expect: grid-size warning "x.size(0) = 65536"
}
void comparedWithChecked(at::Tensor x, at::Tensor y) {
  TORCH_CHECK(x.is_same_size(y) && y.size(0) <= 65535);
  LAUNCH(x.size(0));
}
void copiedIntoChecked(at::Tensor x, at::Tensor out) {
  TORCH_CHECK(out.size(0) <= 65535);
  out.copy_(x);
  LAUNCH(x.size(0));
}

void outerStrideChecked(at::Tensor x) {
  TORCH_CHECK(x.is_contiguous() && x.stride(0) <= 65535);
  LAUNCH(x.size(1));
  LAUNCH(x.size(-1));
}
void ownStrideChecked(at::Tensor x) {
  TORCH_CHECK(x.stride(0) <= 65535 && x.stride(-1) == 1);
  LAUNCH(x.size(0)); // expect: grid-size warning "x.size(0) = 65536"
}
void innerStrideChecked(at::Tensor x) {
  TORCH_CHECK(x.stride(2) == 1 && x.stride(-1) == 1);
  LAUNCH(x.size(1)); // expect: grid-size warning "x.size(1) = 65536"
}

void counted(at::Tensor x) { LAUNCH(torch::numel(x)); }        // expect: grid-size warning "x.numel() = 65536"
void byAt(at::Tensor x) { LAUNCH(x.sizes().at(0)); }           // expect: grid-size warning "= 65536"
void converted(at::Tensor x, at::Tensor y) {
  LAUNCH(x.cuda().toType(at::kFloat).type_as(y).size(0)); // expect: grid-size warning "= 65536"
}
void borrowed(at::Tensor x) {
  auto dense = x.expect_contiguous();
  LAUNCH(dense->size(0)); // expect: grid-size warning "= 65536"
}
void borrowedAndChecked(at::Tensor x) {
  TORCH_CHECK(x.size(0) <= 65535);
  LAUNCH((*x.expect_contiguous()).size(0));
}
void allButLast(at::Tensor x) {
  LAUNCH(size_to_dim_(x.dim() - 1, x.sizes())); // expect: grid-size warning "x.numel() = 65536"
}
void firstTwo(at::Tensor x) {
  TORCH_CHECK(x.size(0) == 2);
  LAUNCH(c10::size_to_dim_(2, x.sizes())); // expect: grid-size warning "x.size(1) = 32768"
}

void typeOfChecked(at::Tensor x, at::Tensor y) {
  at::TensorArg first{x, "x", 1}, second{y, "y", 2};
  at::checkSameType("f", first, second);
  at::checkScalarType("f", second, at::kFloat);
  k<<<1, 256 * x.element_size()>>>();
}
void typeOfUnchecked(at::Tensor x, at::Tensor y) {
  at::checkAllSameType("f", {at::TensorArg(x, "x", 1), at::TensorArg(y, "y", 2)});
  k<<<1, 256 * x.element_size()>>>(); // expect: block-size error "2048"
}

void borrowedWithItsType(at::Tensor x) {
  TORCH_CHECK(x.size(0) <= 65535);
  c10::MaybeOwned<at::Tensor> dense = x.expect_contiguous();
  LAUNCH(dense->size(0));
}
void checkOfWhatIsNotFollowed(at::Tensor x, at::Tensor y) {
  TORCH_CHECK(y.size(0) <= 65535);
  at::checkSize("f", at::TensorArg(x, "x", 1), y.sizes().vec());
  LAUNCH(x.size(0));
}
void typesInVector(at::Tensor x, at::Tensor y) {
  std::vector<at::TensorArg> both{{x, "x", 1}, {y, "y", 2}};
  at::checkAllSameType("f", both);
  TORCH_CHECK(y.scalar_type() == at::kFloat);
  k<<<1, 256 * x.element_size()>>>();
}
void namesakeOfCheck(int rows) {
  using namespace at;
  checkSize(rows, 1, 65535);
  LAUNCH(rows);
}
void byColumns(at::Tensor x) {
  TORCH_CHECK(x.stride(0) == 1);
  LAUNCH(x.size(1)); // expect: grid-size warning "x.size(1) = 65536"
}
