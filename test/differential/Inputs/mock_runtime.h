// As much of the CUDA runtime as the generated programs use, and the hooks that steer their runs.
#pragma once
#include "helpers.h"
#include <cmath>
#include <cstring>
#include <initializer_list>
#include <optional>
#include <variant>

struct dim3 {
  unsigned x, y, z;
  dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};

namespace mock {

struct Traits {
  int bound, staticBytes, cluster, clusterBound;
};
/// A kernel is a function that tells of itself, so that it can be a template and be passed around.
using Kernel = Traits (*)();

struct Inputs {
  int a, b;
  /// Which value the third parameter has.
  int extra;
  bool callsSetter;
};

extern int computeMajor;
extern bool sawNegative;
extern const std::string texts[];
extern const std::vector<float> vectors[];
extern const std::optional<int> optionals[];
extern const std::variant<int, float> variants[];
extern const float ratios[];

void launch(Kernel kernel, dim3 grid, dim3 block, size_t bytes, int line = __builtin_LINE());
[[noreturn]] void stop();
/// Whether this run has not yet initialised that static variable.
bool isFresh(const void *variable);
/// `natural`, but on a line that is assumed also each outcome below `outcomes`.
int steer(int natural, int outcomes, int line, int site);

} // namespace mock

extern void (*const cases[])(const mock::Inputs &);

#define TEST(...) (mock::steer(bool(__VA_ARGS__), 2, __LINE__, __COUNTER__) != 0)
#define ONE_OF_4(...) (mock::steer(int(__VA_ARGS__), 4, __LINE__, __COUNTER__))
#define ONE_OF_64(...) (mock::steer(int(__VA_ARGS__), 64, __LINE__, __COUNTER__))
template <class T> T WATCH(T value) {
  mock::sawNegative |= value < 0;
  return value;
}

enum cudaError_t { cudaSuccess, cudaErrorInvalidValue };
enum cudaFuncAttribute {
  cudaFuncAttributeMaxDynamicSharedMemorySize,
  cudaFuncAttributeNonPortableClusterSizeAllowed
};
enum cudaDeviceAttr { cudaDevAttrMaxSharedMemoryPerBlockOptin };
enum cudaLaunchAttributeID { cudaLaunchAttributeClusterDimension };

struct cudaDeviceProp {
  int major, warpSize, maxThreadsPerBlock, maxThreadsPerMultiProcessor;
  size_t sharedMemPerBlock, sharedMemPerBlockOptin;
};
struct cudaLaunchAttribute {
  cudaLaunchAttributeID id;
  struct { dim3 clusterDim; } val;
};
struct cudaLaunchConfig_t {
  dim3 gridDim, blockDim;
  size_t dynamicSmemBytes;
  cudaLaunchAttribute *attrs;
  unsigned numAttrs;
};

cudaError_t cudaGetLastError();
cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device);
cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr which, int device);
cudaError_t cudaFuncSetAttribute(mock::Kernel kernel, cudaFuncAttribute which, int value);
cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t bytes, void *stream, int line = __builtin_LINE());
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config, mock::Kernel kernel,
                               int line = __builtin_LINE());
