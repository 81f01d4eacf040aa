// RUN: %expect %s
// arch: sm_80,sm_86

// Fires.
__global__ void __launch_bounds__(512, 4) threads() {}
// expect: bounds-min-blocks warning "2048 threads per SM" "1536 on sm_86" "3 fits every target"
__global__ void __launch_bounds__(32, 24) blocks() {}
// expect: bounds-min-blocks warning "24 blocks" "16 on sm_86"
__global__ void __launch_bounds__(100, 13) rounded() {}
// expect: bounds-min-blocks warning "1664 threads per SM in whole warps"
__device__ float stage(float *x) {
  __shared__ float tile[10240];
  tile[threadIdx.x] = *x;
  return tile[0];
}
__global__ void __launch_bounds__(128, 3) shared(float *x) { *x = stage(x); }
// expect: bounds-min-blocks warning "40960 bytes" "2 on sm_86"
template <int Threads> struct Tuning {
  static constexpr int Blocks = 2048 / Threads;
};
template <int Threads> __global__ void __launch_bounds__(Threads, Tuning<Threads>::Blocks) tuned() {}
// expect: bounds-min-blocks warning "8 blocks of 256 threads"
template __global__ void tuned<256>();

// Silent.
__global__ void __launch_bounds__(512, 3) full() {}
__global__ void __launch_bounds__(96, 16) bothAtLimit() {}
__global__ void __launch_bounds__(1024, 0) noHint() {}
__global__ void __launch_bounds__(128, 2) roomForTwo(float *x) { *x = stage(x); }
#if __CUDA_ARCH__ == 860
constexpr int ThreadsPerSm = 1536;
#else
constexpr int ThreadsPerSm = 2048;
#endif
__global__ void __launch_bounds__(256, ThreadsPerSm / 256) perArch() {}
template <int Blocks = 64> __global__ void __launch_bounds__(256, Blocks) defaultUnused() {}
template __global__ void defaultUnused<2>();
__global__ void __launch_bounds__(256, FROM_THE_BUILD) unknown() {}
