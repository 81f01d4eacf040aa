// The part of PyTorch's C++ API that lies between an extension's inputs and its launches.
#pragma once
#include <algorithm>
#ifndef __LAUNCHLINT_HIP__
#include <cuda_fp16.h>
#endif
#if __cplusplus >= 201703L && __has_include(<optional>)
#define LAUNCHLINT_OPTIONAL
#include <optional>
#endif
#include <tuple>
#include <type_traits>
#include <vector>

#ifdef __LAUNCHLINT_HIP__
#define LAUNCHLINT_STREAM hipStream_t
#define LAUNCHLINT_PROPERTIES hipDeviceProp_t
#else
#define LAUNCHLINT_STREAM cudaStream_t
#define LAUNCHLINT_PROPERTIES cudaDeviceProp
#endif

struct __half;

namespace c10 {

#ifdef LAUNCHLINT_OPTIONAL
using std::make_optional, std::nullopt, std::nullopt_t, std::optional;
#undef LAUNCHLINT_OPTIONAL
#endif

enum class ScalarType : signed char {
  Byte, Char, Short, Int, Long, Half, Float, Double, ComplexHalf, ComplexFloat, ComplexDouble, Bool,
  BFloat16 = 15
};
constexpr ScalarType kByte = ScalarType::Byte, kChar = ScalarType::Char, kShort = ScalarType::Short,
                     kInt = ScalarType::Int, kLong = ScalarType::Long, kHalf = ScalarType::Half,
                     kFloat = ScalarType::Float, kDouble = ScalarType::Double,
                     kBool = ScalarType::Bool, kBFloat16 = ScalarType::BFloat16, kUInt8 = kByte,
                     kInt8 = kChar, kInt32 = kInt, kInt64 = kLong, kFloat16 = kHalf,
                     kFloat32 = kFloat, kFloat64 = kDouble;

enum class MemoryFormat : signed char { Contiguous, Preserve, ChannelsLast, ChannelsLast3d };

#define LAUNCHLINT_FLOAT16(Name)                                                                   \
  struct Name {                                                                                    \
    Name() = default;                                                                              \
    Name(float);                                                                                   \
    operator float() const;                                                                        \
    Name &operator+=(float), &operator-=(float), &operator*=(float);                               \
    unsigned short x;                                                                              \
  };
LAUNCHLINT_FLOAT16(Half)
LAUNCHLINT_FLOAT16(BFloat16)
#undef LAUNCHLINT_FLOAT16

// What is only passed along: options, devices and the like.
struct __launchlint_opaque {
  typedef void __launchlint_unsized;
  template <class... Arguments> __launchlint_opaque(const Arguments &...);
  template <class... Arguments> __launchlint_opaque dtype(const Arguments &...) const;
  template <class... Arguments> __launchlint_opaque device(const Arguments &...) const;
  __launchlint_opaque requires_grad(bool) const, type() const;
  ScalarType scalarType() const;
  operator ScalarType() const;
  bool is_cuda() const, is_cpu() const;
  int index() const;
};
using TensorOptions = __launchlint_opaque;
using Device = __launchlint_opaque;

struct IntArrayRef {
  template <class... Arguments> IntArrayRef(const Arguments &...);
  int64_t operator[](size_t) const, at(size_t) const, back() const, front() const;
  const int64_t *begin() const, *end() const, *data() const;
  size_t size() const;
  bool operator==(IntArrayRef) const, operator!=(IntArrayRef) const, equals(IntArrayRef) const;
  const int64_t *first;
  size_t count;
};

size_t elementSize(ScalarType);
int64_t size_to_dim_(int, IntArrayRef);

[[noreturn]] void __launchlint_fail();

namespace cuda {
struct CUDAStream {
  typedef void __launchlint_unsized;
  LAUNCHLINT_STREAM stream() const;
  int device_index() const;
  int64_t id() const;
  operator LAUNCHLINT_STREAM() const;
};
CUDAStream getCurrentCUDAStream(int device = -1), getDefaultCUDAStream(int device = -1);
} // namespace cuda

} // namespace c10

namespace at {
using namespace c10;

struct Tensor {
  int64_t size(int64_t) const, stride(int64_t) const, numel() const, dim() const;
  int64_t ndimension() const, element_size() const, get_device() const, storage_offset() const;
  size_t itemsize() const, nbytes() const;
  IntArrayRef sizes() const, strides() const;
  ScalarType scalar_type() const;
  __launchlint_opaque dtype() const, type() const, options() const, device() const;
  __launchlint_opaque layout() const;
  MemoryFormat suggest_memory_format(bool = false) const;
  bool requires_grad() const;
  bool defined() const, is_cuda() const, is_cpu() const, is_floating_point() const;
  void *data_ptr() const, *mutable_data_ptr() const;
  const void *const_data_ptr() const;
  template <class T> T *data_ptr() const;
  template <class T> T *data() const;
  template <class T> T *mutable_data_ptr() const;
  template <class T> const T *const_data_ptr() const;
  template <class T = double> T item() const;
  template <class... Arguments> bool is_contiguous(const Arguments &...) const;
  Tensor view(IntArrayRef) const, reshape(IntArrayRef) const, permute(IntArrayRef) const;
  bool is_same_size(const Tensor &) const;
  const Tensor *expect_contiguous(MemoryFormat = MemoryFormat::Contiguous) const;
  Tensor resize_(IntArrayRef, ...) const;
  Tensor operator[](int64_t) const;
#define LAUNCHLINT_METHOD(Name) template <class... Arguments> Tensor Name(const Arguments &...) const
  LAUNCHLINT_METHOD(clone);
  LAUNCHLINT_METHOD(contiguous);
  LAUNCHLINT_METHOD(copy_);
  LAUNCHLINT_METHOD(cpu);
  LAUNCHLINT_METHOD(cuda);
  LAUNCHLINT_METHOD(detach);
  LAUNCHLINT_METHOD(fill_);
  LAUNCHLINT_METHOD(flatten);
  LAUNCHLINT_METHOD(index);
  LAUNCHLINT_METHOD(narrow);
  LAUNCHLINT_METHOD(resize_as_);
  LAUNCHLINT_METHOD(select);
  LAUNCHLINT_METHOD(slice);
  LAUNCHLINT_METHOD(squeeze);
  LAUNCHLINT_METHOD(squeeze_);
  LAUNCHLINT_METHOD(sum);
  LAUNCHLINT_METHOD(t_);
  LAUNCHLINT_METHOD(to);
  LAUNCHLINT_METHOD(toType);
  LAUNCHLINT_METHOD(transpose);
  LAUNCHLINT_METHOD(transpose_);
  LAUNCHLINT_METHOD(type_as);
  LAUNCHLINT_METHOD(unsqueeze);
  LAUNCHLINT_METHOD(unsqueeze_);
  LAUNCHLINT_METHOD(zero_);
#undef LAUNCHLINT_METHOD
  template <class... Arguments> Tensor new_empty(IntArrayRef, const Arguments &...) const;
  template <class... Arguments> Tensor new_zeros(IntArrayRef, const Arguments &...) const;
  template <class... Arguments> Tensor new_ones(IntArrayRef, const Arguments &...) const;
  template <class... Arguments> Tensor new_full(IntArrayRef, const Arguments &...) const;
  void *implementation;
};

template <class... Arguments> Tensor empty(IntArrayRef, const Arguments &...);
template <class... Arguments> Tensor zeros(IntArrayRef, const Arguments &...);
template <class... Arguments> Tensor ones(IntArrayRef, const Arguments &...);
template <class... Arguments> Tensor full(IntArrayRef, const Arguments &...);
template <class... Arguments> Tensor empty_like(const Tensor &, const Arguments &...);
template <class... Arguments> Tensor zeros_like(const Tensor &, const Arguments &...);
template <class... Arguments> Tensor ones_like(const Tensor &, const Arguments &...);
template <class... Arguments> Tensor full_like(const Tensor &, const Arguments &...);
__launchlint_opaque device_of(const Tensor &);
int64_t numel(const Tensor &);

typedef const char *CheckedFrom;
struct TensorArg {
  typedef void __launchlint_unsized;
  TensorArg(const Tensor &, const char *name, int position);
};
using TensorGeometryArg = TensorArg;
void checkDim(CheckedFrom, const TensorArg &, int64_t);
void checkDim(CheckedFrom, const Tensor &, const char *name, int position, int64_t);
void checkNumel(CheckedFrom, const TensorArg &, int64_t);
void checkSameSize(CheckedFrom, const TensorArg &, const TensorArg &);
void checkSize(CheckedFrom, const TensorArg &, IntArrayRef);
void checkSize(CheckedFrom, const TensorArg &, int64_t axis, int64_t);
void checkScalarType(CheckedFrom, const TensorArg &, ScalarType);
void checkSameType(CheckedFrom, const TensorArg &, const TensorArg &);
void checkSameGPU(CheckedFrom, const TensorArg &, const TensorArg &);
void checkAllSameType(CheckedFrom, std::initializer_list<TensorArg>);
template <class List> void checkAllSameType(CheckedFrom, const List &);
void checkAllSameGPU(CheckedFrom, std::initializer_list<TensorArg>);
void checkAllContiguous(CheckedFrom, std::initializer_list<TensorArg>);
void checkContiguous(CheckedFrom, const TensorArg &);

template <class T> constexpr T ceil_div(T a, T b) { return (a + b - 1) / b; }
template <class T> constexpr T round_up(T a, T b) { return ceil_div(a, b) * b; }

template <class T, bool IsCuda> struct __launchlint_accumulator {
  using type = typename std::conditional<std::is_integral<T>::value, int64_t, T>::type;
};
template <> struct __launchlint_accumulator<float, false> { using type = double; };
template <bool IsCuda> struct __launchlint_accumulator<bool, IsCuda> { using type = bool; };
template <bool IsCuda> struct __launchlint_accumulator<Half, IsCuda> { using type = float; };
template <bool IsCuda> struct __launchlint_accumulator<BFloat16, IsCuda> { using type = float; };
template <bool IsCuda> struct __launchlint_accumulator<::__half, IsCuda> { using type = float; };
template <class T, bool IsCuda> using acc_type = typename __launchlint_accumulator<T, IsCuda>::type;
template <class T>
using opmath_type = typename std::conditional<std::is_integral<T>::value, T, acc_type<T, true>>::type;

namespace cuda {
using namespace c10::cuda;
LAUNCHLINT_PROPERTIES *getCurrentDeviceProperties(), *getDeviceProperties(int device);
int warp_size();
template <class T> constexpr T ATenCeilDiv(T a, T b) { return ceil_div(a, b); }
namespace detail {
bool canUse32BitIndexMath(const Tensor &, int64_t most = 0x7fffffff);
} // namespace detail
} // namespace cuda

} // namespace at

namespace torch {
using namespace at;
} // namespace torch

#undef LAUNCHLINT_STREAM
#undef LAUNCHLINT_PROPERTIES

#define TORCH_CHECK(condition, ...)                                                                \
  if (!(condition)) {                                                                              \
    ::c10::__launchlint_fail();                                                                    \
  }
#define TORCH_CHECK_VALUE TORCH_CHECK
#define TORCH_CHECK_INDEX TORCH_CHECK
#define TORCH_CHECK_TYPE TORCH_CHECK
#define TORCH_CHECK_NOT_IMPLEMENTED TORCH_CHECK
#define TORCH_INTERNAL_ASSERT TORCH_CHECK
#define STD_TORCH_CHECK TORCH_CHECK
#define AT_ASSERT TORCH_CHECK
#define AT_ASSERTM TORCH_CHECK
#define AT_CHECK TORCH_CHECK
#define CUDA_KERNEL_ASSERT TORCH_CHECK
#define TORCH_CHECK_EQ(a, b) TORCH_CHECK((a) == (b))
#define TORCH_CHECK_NE(a, b) TORCH_CHECK((a) != (b))
#define TORCH_CHECK_LE(a, b) TORCH_CHECK((a) <= (b))
#define TORCH_CHECK_LT(a, b) TORCH_CHECK((a) < (b))
#define TORCH_CHECK_GE(a, b) TORCH_CHECK((a) >= (b))
#define TORCH_CHECK_GT(a, b) TORCH_CHECK((a) > (b))
#define AT_ERROR(...) ::c10::__launchlint_fail()
#define C10_THROW_ERROR(...) ::c10::__launchlint_fail()
#define C10_CUDA_CHECK(...) (void)(__VA_ARGS__)
#define AT_CUDA_CHECK C10_CUDA_CHECK
#define C10_CUDA_KERNEL_LAUNCH_CHECK() (void)0
// A bound above the block limit falls back to 256, and the second is lowered to what fits.
#define C10_LAUNCH_BOUNDS_1(threads) __launch_bounds__((threads) <= 1024 ? (threads) : 256)
#define C10_LAUNCH_BOUNDS_2(threads, blocks) C10_LAUNCH_BOUNDS_1(threads)
#define C10_HOST_DEVICE __host__ __device__
#define C10_DEVICE __device__
// On AMD GPUs it is the wavefront size, which depends on the pass and on the release.
#if !defined(__HIP__) && !defined(USE_ROCM)
#define C10_WARP_SIZE 32
#endif

#define CUDA_KERNEL_LOOP_TYPE(i, n, Index)                                                         \
  for (Index i = blockIdx.x * blockDim.x + threadIdx.x; i < (n); i += blockDim.x * gridDim.x)
#define CUDA_KERNEL_LOOP(i, n) CUDA_KERNEL_LOOP_TYPE(i, n, int)

// A dispatch runs its lambda for those of `float`, `double`, `int` and `int64_t` that it covers,
// and for the first types that it names besides. Each further one would cost an instantiation.
#define AT_DISPATCH_SWITCH(type, name, ...)                                                        \
  [&] {                                                                                            \
    switch (::c10::ScalarType(type)) {                                                             \
      __VA_ARGS__                                                                                  \
    default:                                                                                       \
      ::c10::__launchlint_fail();                                                                  \
    }                                                                                              \
  }()
#define LAUNCHLINT_CASE(Alias, Kind, Type, ...)                                                    \
  case ::c10::ScalarType::Kind: {                                                                  \
    using Alias = Type;                                                                            \
    return __VA_ARGS__();                                                                          \
  }
#define AT_DISPATCH_CASE_FLOATING_TYPES(...)                                                       \
  LAUNCHLINT_CASE(scalar_t, Float, float, __VA_ARGS__)                                             \
  LAUNCHLINT_CASE(scalar_t, Double, double, __VA_ARGS__)
#define LAUNCHLINT_INTEGERS(Alias, ...)                                                            \
  LAUNCHLINT_CASE(Alias, Int, int, __VA_ARGS__) LAUNCHLINT_CASE(Alias, Long, int64_t, __VA_ARGS__)
#define AT_DISPATCH_CASE(kind, ...)                                                                \
  case kind: {                                                                                     \
    using scalar_t = ::c10::__launchlint_scalar<kind>::type;                                       \
    return __VA_ARGS__();                                                                          \
  }

#define AT_DISPATCH_FLOATING_TYPES(type, name, ...)                                                \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__))
#define AT_DISPATCH_INTEGRAL_TYPES(type, name, ...)                                                \
  AT_DISPATCH_SWITCH(type, name, LAUNCHLINT_INTEGERS(scalar_t, __VA_ARGS__))
#define AT_DISPATCH_INDEX_TYPES(type, name, ...)                                                   \
  AT_DISPATCH_SWITCH(type, name, LAUNCHLINT_INTEGERS(index_t, __VA_ARGS__))
#define AT_DISPATCH_REDUCED_FLOATING_TYPES(type, name, ...)                                        \
  AT_DISPATCH_SWITCH(type, name, LAUNCHLINT_CASE(scalar_t, Half, ::c10::Half, __VA_ARGS__))
#define AT_DISPATCH_FLOATING_TYPES_AND(a, type, name, ...)                                         \
  AT_DISPATCH_SWITCH(type, name,                                                                   \
                     AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__) AT_DISPATCH_CASE(a, __VA_ARGS__))
#define AT_DISPATCH_FLOATING_TYPES_AND_HALF(...)                                                   \
  AT_DISPATCH_FLOATING_TYPES_AND(::c10::ScalarType::Half, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND2(a, b, type, name, ...)                                     \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__)                      \
                     AT_DISPATCH_CASE(a, __VA_ARGS__) AT_DISPATCH_CASE(b, __VA_ARGS__))
#define AT_DISPATCH_FLOATING_TYPES_AND3(a, b, c, ...) AT_DISPATCH_FLOATING_TYPES_AND2(a, b, __VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES(...)                                                            \
  AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__) LAUNCHLINT_INTEGERS(scalar_t, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES(type, name, ...)                                                     \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_ALL_TYPES(__VA_ARGS__))
#define AT_DISPATCH_ALL_TYPES_AND(a, type, name, ...)                                              \
  AT_DISPATCH_SWITCH(type, name,                                                                   \
                     AT_DISPATCH_CASE_ALL_TYPES(__VA_ARGS__) AT_DISPATCH_CASE(a, __VA_ARGS__))
#define AT_DISPATCH_ALL_TYPES_AND2(a, b, ...) AT_DISPATCH_ALL_TYPES_AND(a, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND3(a, b, c, ...) AT_DISPATCH_ALL_TYPES_AND(a, __VA_ARGS__)

namespace c10 {
template <ScalarType> struct __launchlint_scalar { using type = __launchlint_opaque; };
#define LAUNCHLINT_SCALAR(Kind, Type)                                                              \
  template <> struct __launchlint_scalar<ScalarType::Kind> { using type = Type; }
LAUNCHLINT_SCALAR(Byte, uint8_t);
LAUNCHLINT_SCALAR(Char, int8_t);
LAUNCHLINT_SCALAR(Short, int16_t);
LAUNCHLINT_SCALAR(Int, int);
LAUNCHLINT_SCALAR(Long, int64_t);
LAUNCHLINT_SCALAR(Half, Half);
LAUNCHLINT_SCALAR(Float, float);
LAUNCHLINT_SCALAR(Double, double);
LAUNCHLINT_SCALAR(Bool, bool);
LAUNCHLINT_SCALAR(BFloat16, BFloat16);
#undef LAUNCHLINT_SCALAR
} // namespace c10
