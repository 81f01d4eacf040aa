// The part of the runtime API that CUDA and HIP spell alike; GPU(Name) adds the prefix.
// A function left out is a stand-in to the parser, which is all that most need to be.

typedef GPU(Error_t) GPU(Error);
typedef struct GPU(Event_st) *GPU(Event_t);
typedef struct GPU(Graph_st) *GPU(Graph_t);
typedef struct GPU(GraphExec_st) *GPU(GraphExec_t);
typedef struct GPU(GraphNode_st) *GPU(GraphNode_t);
typedef struct GPU(Array) *GPU(Array_t);

enum GPU(MemcpyKind) {
  GPU(MemcpyHostToHost),
  GPU(MemcpyHostToDevice),
  GPU(MemcpyDeviceToHost),
  GPU(MemcpyDeviceToDevice),
  GPU(MemcpyDefault)
};
enum GPU(TextureReadMode) { GPU(ReadModeElementType), GPU(ReadModeNormalizedFloat) };
enum GPU(FuncCache) {
  GPU(FuncCachePreferNone),
  GPU(FuncCachePreferShared),
  GPU(FuncCachePreferL1),
  GPU(FuncCachePreferEqual)
};
enum GPU(SharedCarveout) {
  GPU(SharedmemCarveoutDefault) = -1,
  GPU(SharedmemCarveoutMaxL1) = 0,
  GPU(SharedmemCarveoutMaxShared) = 100
};
enum GPU(FuncAttribute) {
  GPU(FuncAttributeMaxDynamicSharedMemorySize) = 8,
  GPU(FuncAttributePreferredSharedMemoryCarveout),
  GPU(FuncAttributeClusterDimMustBeSet),
  GPU(FuncAttributeRequiredClusterWidth),
  GPU(FuncAttributeRequiredClusterHeight),
  GPU(FuncAttributeRequiredClusterDepth),
  GPU(FuncAttributeNonPortableClusterSizeAllowed),
  GPU(FuncAttributeClusterSchedulingPolicyPreference),
  GPU(FuncAttributeSharedMemoryMode)
};
enum GPU(LaunchAttributeID) {
  GPU(LaunchAttributeIgnore),
  GPU(LaunchAttributeAccessPolicyWindow),
  GPU(LaunchAttributeCooperative),
  GPU(LaunchAttributeSynchronizationPolicy),
  GPU(LaunchAttributeClusterDimension),
  GPU(LaunchAttributeClusterSchedulingPolicyPreference),
  GPU(LaunchAttributeProgrammaticStreamSerialization),
  GPU(LaunchAttributeProgrammaticEvent),
  GPU(LaunchAttributePriority),
  GPU(LaunchAttributeMemSyncDomainMap),
  GPU(LaunchAttributeMemSyncDomain),
  GPU(LaunchAttributePreferredClusterDimension),
  GPU(LaunchAttributeLaunchCompletionEvent),
  GPU(LaunchAttributeDeviceUpdatableKernelNode),
  GPU(LaunchAttributePreferredSharedMemoryCarveout),
  GPU(LaunchAttributePortableClusterSizeMode) = 17,
  GPU(LaunchAttributeSharedMemoryMode)
};
// The modes are newer than the rest: CUDA 13.2 has them, and 13.4 the oversized ones.
enum GPU(SharedMemoryMode) {
  GPU(SharedMemoryModeDefault),
  GPU(SharedMemoryModeRequirePortable),
  GPU(SharedMemoryModeAllowNonPortable),
  GPU(SharedMemoryModeAllowOversizedSharedMemory),
  GPU(SharedMemoryModePreferOversizedSharedMemory)
};
enum GPU(LaunchAttributePortableClusterMode) {
  GPU(LaunchPortableClusterModeDefault),
  GPU(LaunchPortableClusterModeRequirePortable),
  GPU(LaunchPortableClusterModeAllowNonPortable)
};

struct GPU_PROPERTIES {
  typedef void __launchlint_unsized;
  char name[256];
  size_t totalGlobalMem, totalConstMem, memPitch, textureAlignment, texturePitchAlignment;
  size_t sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor;
  size_t reservedSharedMemPerBlock;
  int major, minor, multiProcessorCount, warpSize, regsPerBlock, regsPerMultiprocessor;
  int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3];
  int maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor;
  int clockRate, memoryClockRate, memoryBusWidth, l2CacheSize, persistingL2CacheMaxSize;
  int accessPolicyMaxWindowSize, maxTexture1D, maxTexture2D[2], maxTexture3D[3];
  int integrated, canMapHostMemory, computeMode, concurrentKernels, deviceOverlap, ECCEnabled;
  int kernelExecTimeoutEnabled, asyncEngineCount, unifiedAddressing, managedMemory, tccDriver;
  int concurrentManagedAccess, pageableMemoryAccess, memoryPoolsSupported, isMultiGpuBoard;
  int cooperativeLaunch, cooperativeMultiDeviceLaunch, clusterLaunch;
  int pciBusID, pciDeviceID, pciDomainID;
  GPU_MORE_PROPERTIES
};

struct GPU(FuncAttributes) {
  typedef void __launchlint_unsized;
  size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
  int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, cacheModeCA;
  int maxDynamicSharedSizeBytes, preferredShmemCarveout, clusterDimMustBeSet;
  int requiredClusterWidth, requiredClusterHeight, requiredClusterDepth;
  int clusterSchedulingPolicyPreference, nonPortableClusterSizeAllowed;
};

union GPU(LaunchAttributeValue) {
  char pad[64];
  int cooperative, priority, programmaticStreamSerializationAllowed;
  int syncPolicy, memSyncDomain, clusterSchedulingPolicyPreference;
  int sharedMemoryMode, portableClusterSizeMode;
  unsigned sharedMemCarveout;
  struct {
    unsigned x, y, z;
  } clusterDim, preferredClusterDim;
};

struct GPU(LaunchAttribute) {
  GPU(LaunchAttributeID) id;
  char pad[4];
  GPU(LaunchAttributeValue) val;
};

typedef struct GPU(LaunchConfig_st) {
  dim3 gridDim, blockDim;
  size_t dynamicSmemBytes;
  GPU(Stream_t) stream;
  GPU(LaunchAttribute) *attrs;
  unsigned numAttrs;
} GPU(LaunchConfig_t);

GPU(Error_t) GPU(GetLastError)(), GPU(PeekAtLastError)(), GPU(DeviceSynchronize)();
GPU(Error_t) GPU(DeviceReset)(), GPU(StreamSynchronize)(GPU(Stream_t));
GPU(Error_t) GPU(StreamCreate)(GPU(Stream_t) *), GPU(StreamDestroy)(GPU(Stream_t));
const char *GPU(GetErrorString)(GPU(Error_t)), *GPU(GetErrorName)(GPU(Error_t));

GPU(Error_t) GPU(GetDevice)(int *), GPU(SetDevice)(int), GPU(GetDeviceCount)(int *);
GPU(Error_t) GPU(DriverGetVersion)(int *);
GPU(Error_t) GPU(GetDeviceProperties)(GPU_PROPERTIES *, int device);
GPU(Error_t) GPU(DeviceGetAttribute)(int *value, GPU_ATTRIBUTE, int device);
GPU(Error_t) GPU(DeviceSetCacheConfig)(GPU(FuncCache));

template <class T> GPU(Error_t) GPU(Malloc)(T **, size_t);
template <class T> GPU(Error_t) GPU(MallocManaged)(T **, size_t, unsigned flags = 1);
GPU(Error_t) GPU(Free)(void *), GPU(Memset)(void *, int, size_t);
GPU(Error_t) GPU(MemsetAsync)(void *, int, size_t, GPU(Stream_t) = 0);
GPU(Error_t) GPU(Memcpy)(void *, const void *, size_t, GPU(MemcpyKind));
GPU(Error_t) GPU(MemcpyAsync)(void *, const void *, size_t, GPU(MemcpyKind), GPU(Stream_t) = 0);

template <class Kernel> GPU(Error_t) GPU(FuncSetAttribute)(Kernel *, GPU(FuncAttribute), int value);
template <class Kernel> GPU(Error_t) GPU(FuncSetCacheConfig)(Kernel *, GPU(FuncCache));
template <class Kernel> GPU(Error_t) GPU(FuncGetAttributes)(GPU(FuncAttributes) *, Kernel *);

template <class Kernel>
GPU(Error_t) GPU(LaunchKernel)(Kernel *, dim3 grid, dim3 block, void **arguments, size_t shared = 0,
                               GPU(Stream_t) = 0);
template <class Kernel>
GPU(Error_t) GPU(LaunchCooperativeKernel)(Kernel *, dim3 grid, dim3 block, void **arguments,
                                          size_t shared = 0, GPU(Stream_t) = 0);
template <class... Parameters, class... Arguments>
GPU(Error_t) GPU(LaunchKernelEx)(const GPU(LaunchConfig_t) *, void (*kernel)(Parameters...),
                                 Arguments &&...);
GPU(Error_t) GPU(LaunchKernelExC)(const GPU(LaunchConfig_t) *, const void *, void **arguments);

GPU(Error_t) GPU(GraphAddKernelNode)(GPU(GraphNode_t) *, GPU(Graph_t), const GPU(GraphNode_t) *,
                                     size_t dependencies, const GPU(KernelNodeParams) *);
GPU(Error_t) GPU(GraphKernelNodeSetParams)(GPU(GraphNode_t), const GPU(KernelNodeParams) *);
GPU(Error_t) GPU(GraphKernelNodeSetAttribute)(GPU(GraphNode_t), GPU(LaunchAttributeID),
                                              const GPU(LaunchAttributeValue) *);
GPU(Error_t) GPU(GraphExecKernelNodeSetParams)(GPU(GraphExec_t), GPU(GraphNode_t),
                                               const GPU(KernelNodeParams) *);

constexpr unsigned GPU(OccupancyDisableCachingOverride) = 1;
template <class Kernel>
GPU(Error_t) GPU(OccupancyMaxActiveBlocksPerMultiprocessor)(int *blocks, Kernel, int blockSize,
                                                            size_t shared);
template <class Kernel>
GPU(Error_t) GPU(OccupancyMaxActiveBlocksPerMultiprocessorWithFlags)(int *blocks, Kernel,
                                                                     int blockSize, size_t shared,
                                                                     unsigned flags);
template <class Kernel>
GPU(Error_t) GPU(OccupancyMaxPotentialBlockSize)(int *grid, int *blockSize, Kernel,
                                                 size_t shared = 0, int limit = 0);
template <class Kernel>
GPU(Error_t) GPU(OccupancyMaxPotentialBlockSizeWithFlags)(int *grid, int *blockSize, Kernel,
                                                          size_t shared = 0, int limit = 0,
                                                          unsigned flags = 0);
template <class Function, class Kernel>
GPU(Error_t) GPU(OccupancyMaxPotentialBlockSizeVariableSMem)(int *grid, int *blockSize, Kernel,
                                                             Function shared, int limit = 0);
template <class Kernel>
GPU(Error_t) GPU(OccupancyAvailableDynamicSMemPerBlock)(size_t *, Kernel, int blocks, int blockSize);
template <class Kernel>
GPU(Error_t) GPU(OccupancyMaxPotentialClusterSize)(int *, Kernel *, const GPU(LaunchConfig_t) *);
template <class Kernel>
GPU(Error_t) GPU(OccupancyMaxActiveClusters)(int *, Kernel *, const GPU(LaunchConfig_t) *);

#undef GPU
#undef GPU_PROPERTIES
#undef GPU_MORE_PROPERTIES
#undef GPU_ATTRIBUTE
