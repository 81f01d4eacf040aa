// Each target's bounds come from its own pass, whether or not targets share one.
// RUN: not %launchlint --arch=sm_75,sm_80,sm_86 %s | FileCheck %s --implicit-check-not='[launch-'
// RUN: not %launchlint --arch=sm_75,sm_80,sm_86 --no-shortcuts %s | FileCheck %s --implicit-check-not='[launch-'
#if __CUDA_ARCH__ >= 800
#define BOUND 64
#else
#define BOUND 256
#endif
__global__ void __launch_bounds__(BOUND) bounded() {}
__global__ void plain() {}

constexpr int Architectures[] = {__CUDA_ARCH_LIST__};

// clang-format off
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}sm_80{{.*}} [launch-exceeds-bounds]
void newer() { bounded<<<1, 128>>>(); }
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}1600{{.*}} [launch-block-size]
void listed() { plain<<<1, Architectures[1] * 2>>>(); }
