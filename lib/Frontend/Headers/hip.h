// The HIP runtime API. ROCm's own headers need Clang's HIP mode, so these always stand in.
#pragma once
#include "vectors.h"

#if defined(__HIP__) && !defined(__HIP_PLATFORM_NVIDIA__)
#define __HIP_PLATFORM_AMD__ 1
#elif !defined(__HIP_PLATFORM_AMD__)
#define __HIP_PLATFORM_NVIDIA__ 1
#define __HIPCC__ 1
#endif
#define HIP_VERSION_MAJOR 7
#define HIP_VERSION_MINOR 0
#define HIP_VERSION_PATCH 0
#define HIP_VERSION (HIP_VERSION_MAJOR * 10000000 + HIP_VERSION_MINOR * 100000 + HIP_VERSION_PATCH)

#define amdgpu_flat_work_group_size(...) __launchlint_flat_group_size(__VA_ARGS__)
#define __amdgpu_flat_work_group_size__(...) __launchlint_flat_group_size(__VA_ARGS__)

typedef int hipDevice_t;
typedef void *hipDeviceptr_t;
typedef struct ihipStream_t *hipStream_t;
typedef struct ihipModule_t *hipModule_t;
typedef struct ihipModuleSymbol_t *hipFunction_t;
#define hipStreamDefault 0
#define hipStreamNonBlocking 1
#define hipStreamPerThread ((hipStream_t)2)

enum hipError_t {
  hipSuccess = 0,
  hipErrorInvalidValue = 1,
  hipErrorOutOfMemory = 2,
  hipErrorInvalidConfiguration = 9,
  hipErrorNotReady = 600,
  hipErrorLaunchOutOfResources = 701,
  hipErrorCooperativeLaunchTooLarge = 720,
  hipErrorNotSupported = 801,
  hipErrorUnknown = 999
};

// Attributes are read by name; their numbers differ between releases.
enum hipDeviceAttribute_t {
  hipDeviceAttributeClockRate = 1,
  hipDeviceAttributeComputeCapabilityMajor,
  hipDeviceAttributeComputeCapabilityMinor,
  hipDeviceAttributeCooperativeLaunch,
  hipDeviceAttributeL2CacheSize,
  hipDeviceAttributeMaxBlockDimX,
  hipDeviceAttributeMaxBlockDimY,
  hipDeviceAttributeMaxBlockDimZ,
  hipDeviceAttributeMaxBlocksPerMultiProcessor,
  hipDeviceAttributeMaxGridDimX,
  hipDeviceAttributeMaxGridDimY,
  hipDeviceAttributeMaxGridDimZ,
  hipDeviceAttributeMaxRegistersPerBlock,
  hipDeviceAttributeMaxRegistersPerMultiprocessor,
  hipDeviceAttributeMaxSharedMemoryPerBlock,
  hipDeviceAttributeMaxSharedMemoryPerMultiprocessor,
  hipDeviceAttributeMaxThreadsPerBlock,
  hipDeviceAttributeMaxThreadsPerMultiProcessor,
  hipDeviceAttributeMultiprocessorCount,
  hipDeviceAttributeSharedMemPerBlockOptin,
  hipDeviceAttributeSharedMemPerMultiprocessor,
  hipDeviceAttributeWarpSize
};

struct hipKernelNodeParams {
  dim3 blockDim;
  void **extra;
  void *func;
  dim3 gridDim;
  void **kernelParams;
  unsigned sharedMemBytes;
};

#define GPU(Name) hip##Name
#define GPU_PROPERTIES hipDeviceProp_t
#define GPU_MORE_PROPERTIES                                                                        \
  char gcnArchName[256];                                                                           \
  int clockInstructionRate;                                                                        \
  size_t maxSharedMemoryPerMultiProcessor;
#define GPU_ATTRIBUTE hipDeviceAttribute_t
#include "runtime.inc"
typedef hipFuncCache hipFuncCache_t;

hipError_t hipModuleLaunchKernel(hipFunction_t, unsigned gridX, unsigned gridY, unsigned gridZ,
                                 unsigned blockX, unsigned blockY, unsigned blockZ, unsigned shared,
                                 hipStream_t, void **arguments, void **extra);
hipError_t hipModuleLaunchCooperativeKernel(hipFunction_t, unsigned gridX, unsigned gridY,
                                            unsigned gridZ, unsigned blockX, unsigned blockY,
                                            unsigned blockZ, unsigned shared, hipStream_t,
                                            void **arguments);
hipError_t hipExtLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                              size_t shared, hipStream_t, hipEvent_t, hipEvent_t, int flags);
template <class Kernel, class... Arguments>
void hipExtLaunchKernelGGL(Kernel, dim3 grid, dim3 block, unsigned shared, hipStream_t, hipEvent_t,
                           hipEvent_t, unsigned flags, Arguments...);

// Rewritten after preprocessing, when a comma in template arguments can be told from the others.
#define hipLaunchKernelGGL hipLaunchKernelGGL
#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_SYMBOL(symbol) symbol
#define HIP_DYNAMIC_SHARED(Type, name) extern __shared__ Type name[];

#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z
