// The many ways to ask a tensor for its type or its sizes give answers that agree.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_80
// args: --checks=unchecked-empty-grid,unchecked-grid
#include <torch/extension.h>

__global__ void k() {}
template <class T> __global__ void __launch_bounds__(sizeof(T) == 8 ? 512 : 1024) typed(T *) {}
__global__ void each(float *x, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    x[i] = 0;
}

void onlyFloat(at::Tensor x) {
  TORCH_CHECK(x.dtype() == torch::kFloat32);
  AT_DISPATCH_FLOATING_TYPES(x.type(), "f", [&] { typed<<<1, 1024>>>(x.data_ptr<scalar_t>()); });
  // launch: kernel=typed<double> | kernel=typed<float> (double cannot happen)
}
void fewerForDouble(at::Tensor x) {
  int threads = x.options().dtype() == torch::kFloat64 ? 512 : 1024;
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "f",
                             [&] { typed<<<1, threads>>>(x.data_ptr<scalar_t>()); });
  // launch: kernel=typed<double> block=512 | kernel=typed<float> block=1024
}
void otherTensorIsFloat(at::Tensor x, at::Tensor y) {
  TORCH_CHECK(y.dtype() == torch::kFloat32);
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "f", [&] {
    typed<<<1, 1024>>>(x.data_ptr<scalar_t>()); // expect: exceeds-bounds error
    // launch: kernel=typed<double> | kernel=typed<float>
  });
}

void lastAxis(at::Tensor x) {
  TORCH_CHECK(x.size(1) >= 1 && x.size(1) <= 4096);
  if (x.size(-1) <= 1024)
    k<<<1, x.size(1)>>>(); // launch: block=1..4096 (at most 1024 if x has two axes)
  if (x.contiguous().sizes()[1] <= 1024)
    k<<<1, x.size(1)>>>(); // launch: block=1..1024
  if (x.size(0) <= 1024)
    k<<<1, x.size(1)>>>(); // expect: block-size warning "x.size(1) = 1025" // launch: block=1..4096
}
void sameShape(at::Tensor a, at::Tensor b) {
  TORCH_CHECK(a.sizes() == b.sizes());
  TORCH_CHECK(b.size(1) >= 1 && b.size(1) <= 4096);
  if (a.size(1) <= 1024)
    k<<<1, b.size(1)>>>(); // launch: block=1..4096 (really at most 1024)
}

void wholeRows(at::Tensor x) {
  TORCH_CHECK(x.numel() > 0 && x.size(-1) % 256 == 0);
  int n = x.numel();
  each<<<n / 256, 256>>>(x.data_ptr<float>(), n); // launch: grid=? block=256
}
void notEmpty(at::Tensor x) {
  if (x.numel() == 0)
    return;
  k<<<x.size(0), 256>>>(); // launch: grid=? block=256
  k<<<x.numel() / x.size(-1), 256>>>(); // launch: grid=? block=256
  k<<<dim3(1, x.numel() / x.size(-1)), 256>>>(); // expect: unchecked-grid warning "65536"
  // launch: grid=1x? block=256
}
void mayBeEmpty(at::Tensor x) {
  k<<<x.size(0), 256>>>(); // expect: unchecked-empty-grid warning // launch: grid=? block=256
}

void madeFromSizes(at::Tensor rois) {
  auto out = at::zeros({rois.size(0), 2048}, rois.options());
  if (out.numel() == 0)
    return;
  k<<<rois.size(0), 256>>>(); // launch: grid=? block=256
  k<<<1, out.size(-1)>>>(); // expect: block-size error "2048" // launch: block=2048
}

template <class T> C10_LAUNCH_BOUNDS_1(512) __global__ void sums(T *x) {
  extern __shared__ float partial[];
  partial[threadIdx.x] = *x;
}
void narrowTypes(at::Tensor x) {
  AT_DISPATCH_FLOATING_TYPES_AND_HALF(x.scalar_type(), "f", [&] {
    scalar_t *data = x.data_ptr<scalar_t>();
    sums<<<8, 128, 128 * sizeof(float)>>>(data); // launch: block=128 shared=512
    sums<<<8, 128, 128 * sizeof(scalar_t)>>>(data); // expect: shared-memory-too-small warning "Half"
    // launch: shared=256 | shared=512 | shared=1024
    sums<<<8, 1024, 4096>>>(data);                  // expect: exceeds-bounds error "512"
    // launch: grid=8 block=1024 shared=4096
  });
}

#define LAUNCH_WIDE(y)                                                                             \
  AT_DISPATCH_FLOATING_TYPES(y.scalar_type(), "f", [&] { typed<<<1, 1024>>>(y.data_ptr<scalar_t>()); })
void derivedTypes(at::Tensor x, at::Tensor any) {
  TORCH_CHECK(x.scalar_type() != at::kDouble);
  auto like = at::empty_like(x), flat = x.flatten(), made = at::zeros({4}, x.options());
  auto converted = any.to(at::kFloat), asked = at::zeros({4}, any.options().dtype(at::kFloat));
  LAUNCH_WIDE(like); // launch: kernel=typed<double> | kernel=typed<float> (double cannot happen)
  LAUNCH_WIDE(flat); // launch: kernel=typed<double> | kernel=typed<float> (double cannot happen)
  LAUNCH_WIDE(made); // launch: kernel=typed<double> | kernel=typed<float> (double cannot happen)
  LAUNCH_WIDE(converted);
  // launch: kernel=typed<double> | kernel=typed<float> (double cannot happen)
  LAUNCH_WIDE(asked); // launch: kernel=typed<double> | kernel=typed<float> (double cannot happen)
  auto asX = any.to(x);
  LAUNCH_WIDE(asX); // launch: kernel=typed<double> | kernel=typed<float> (double cannot happen)
  auto wide = x.to(at::kDouble);
  LAUNCH_WIDE(wide); // expect: exceeds-bounds error
  // launch: kernel=typed<double> | kernel=typed<float> (float cannot happen)
}
void smallElements(at::Tensor x) {
  TORCH_CHECK(x.element_size() <= 4);
  LAUNCH_WIDE(x); // launch: kernel=typed<float>
}
void fill(const at::Tensor &);
void resizedElsewhere(at::Tensor x) {
  auto out = at::empty({0}, x.options());
  fill(out);
  k<<<out.numel(), 64>>>(); // launch: grid=? block=64
}
// A size of unknown type has no y or z.
void ofAnotherLibrary(TensorView t) {
  TORCH_CHECK(t.size(0) > 0);
  k<<<t.size(0), 128>>>(); // launch: grid=? block=128
}
void integersAmongAllTypes(at::Tensor x) {
  auto indices = x.to(at::kInt);
  AT_DISPATCH_ALL_TYPES(indices.scalar_type(), "f", [&] {
    k<<<1, 512 * sizeof(scalar_t)>>>(); // expect: block-size error "2048"
    // launch: block=2048 | block=4096 (4096 cannot happen)
  });
}

void viewed(at::Tensor x) {
  TORCH_CHECK(x.numel() == 4096);
  at::Tensor rows = x.view({-1, 64});
  k<<<dim3(rows.numel(), rows.dim()), dim3(rows.size(0), rows.size(1) / 32)>>>();
  // launch: grid=4096x2 block=64x2
}
void newLayout(at::Tensor x) {
  at::Tensor made = at::empty({4, 8, 32}, x.options());
  bool isFast = made.is_contiguous();
  isFast &= reinterpret_cast<uintptr_t>(made.data_ptr()) % 16 == 0;
  isFast &= made.stride(-1) == 1;
  k<<<made.stride(0), isFast ? 256 : 2048>>>(); // launch: grid=256 block=256
}
void fastPath(at::Tensor x, c10::optional<int64_t> limit) {
  at::Tensor rows = x.view({x.size(0), -1});
  bool isFast = !limit.has_value();
  isFast &= reinterpret_cast<uintptr_t>(rows.data_ptr()) % 16 == 0;
  isFast &= rows.stride(-2) % 8 == 0;
  isFast &= rows.size(0) <= 2048;
  if (isFast && rows.size(0) > 0)
    k<<<1, rows.size(0)>>>(); // expect: block-size warning "x.size(0) = 1025"
  // launch: block=1..2048
}
void narrowIndices(at::Tensor x) {
  TORCH_CHECK(at::cuda::detail::canUse32BitIndexMath(x, 2049) && x.numel() > 0);
  k<<<1, x.numel()>>>(); // expect: block-size warning "x.numel() = 1025"
  // launch: block=1..2048
}
void byRank(at::Tensor x) {
  int64_t n = x.dim() == 2 ? x.size(1) : x.size(2);
  if (n > 0 && n <= 2048)
    k<<<1, n>>>(); // expect: block-size warning "lets x.dim() = 2 and x.size(1) = 1025 through"
  // launch: overall block=1..2048
}
void missingAxis(at::Tensor x) {
  if (x.dim() <= 2 && x.size(2) > 0)
    k<<<1, 2048>>>(); // launch: unreached
  if (x.ndimension() == 1 && x.sizes().size() == 2)
    k<<<1, 2048>>>(); // launch: unreached
}
void axisByAxis(at::Tensor x, at::Tensor y) {
  for (int i = 0; i < x.dim(); ++i)
    TORCH_CHECK(x.size(i) == y.size(i));
  if (x.size(1) == 2048)
    k<<<1, x.size(1)>>>(); // expect: block-size error "x.size(1) = 2048"
  // launch: block=2048
}
void eachSize(at::Tensor x) {
  for (int64_t size : x.sizes())
    TORCH_CHECK(size > 0 && size <= 65535);
  k<<<dim3(1, x.size(1)), 32>>>(); // launch: block=32
}
void reshapedInPlace(at::Tensor x, const at::Tensor &y) {
  TORCH_CHECK(x.dim() == 1 && x.size(0) == 2048 && y.size(0) == 2048);
  x.unsqueeze_(0);
  y.transpose_(0, 1);
  k<<<1, x.size(0)>>>();    // launch: block=? (really 1)
  k<<<1, y.size(0)>>>();    // launch: block=?
  k<<<x.size(1), 2048>>>(); // expect: block-size error // launch: block=2048
}

void convertedKeepsSizes(at::Tensor x) {
  TORCH_CHECK(x.size(0) == 2048);
  k<<<1, x.to(at::kFloat).size(0)>>>(); // expect: block-size error // launch: block=2048
}
void rearranged(at::Tensor x) {
  TORCH_CHECK(x.size(0) > 0 && x.size(0) <= 65535);
  k<<<dim3(1, x.transpose(0, 1).size(1)), 32>>>(); // launch: block=32
  k<<<dim3(1, x.unsqueeze(0).size(1)), 32>>>();    // launch: block=32
}
void checkedAfterwards(at::Tensor x) {
  int64_t rows = x.unsqueeze(0).size(1);
  TORCH_CHECK(x.size(0) > 0 && x.size(0) <= 65535);
  k<<<dim3(1, rows), 32>>>(); // launch: block=32
}
void onlyRearranged(at::Tensor x) {
  int64_t rows = x.flatten().size(0);
  if (rows > 0)
    k<<<dim3(1, rows), 32>>>(); // expect: unchecked-grid "65536" // launch: block=32
}
void inChunks(at::Tensor x) {
  k<<<dim3(1, x.slice(0, 0, 65535).size(0)), 32>>>(); // launch: block=32
}
void countOfMatrix(at::Tensor x) {
  TORCH_CHECK(x.dim() == 2 && x.size(0) > 0 && x.size(1) > 0 && x.size(1) <= 65535);
  k<<<dim3(1, x.numel() / x.size(0)), 32>>>(); // launch: block=32
}
void countOfCube(at::Tensor x) {
  TORCH_CHECK(x.dim() == 3 && x.numel() > 0 && x.size(0) > 0 && x.size(1) <= 65535);
  k<<<dim3(1, x.numel() / x.size(0)), 32>>>(); // expect: unchecked-grid // launch: block=32
}
void rankAskedLater(at::Tensor x, at::Tensor y) {
  TORCH_CHECK(x.size(1) > 0 && x.size(1) <= 65535);
  for (int i = 0; i < x.dim(); ++i)
    TORCH_CHECK(x.size(i) == y.size(i));
  k<<<dim3(1, y.size(1)), 32>>>(); // launch: block=32
}
void resizedAsOutput(at::Tensor x) {
  TORCH_CHECK(x.size(0) == 2048);
  auto y = x.to(at::kFloat);
  at::native::resize_output(y, {32});
  k<<<1, y.size(0)>>>(); // launch: block=?
}
