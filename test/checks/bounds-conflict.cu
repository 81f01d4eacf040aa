// RUN: %expect %s
// arch: sm_90

// Fires.
__global__ void __launch_bounds__(128) grown(); // expect: bounds-conflict "declared here"
__global__ void __launch_bounds__(256) grown() {}
// expect: bounds-conflict warning "(256)" "(128) declared before"
__global__ void __launch_bounds__(128, 2) hintDropped();
__global__ void __launch_bounds__(128) hintDropped() {} // expect: bounds-conflict warning "(128, 2)"
template <int N> __global__ void __launch_bounds__(N) templated();
template <int N> __global__ void __launch_bounds__(2 * N) templated() {}
// expect: bounds-conflict warning "(128)" "(64)"
template __global__ void templated<64>();
#define FEW_REGISTERS __maxnreg__(64)
__global__ void FEW_REGISTERS __launch_bounds__(256) twoCaps() {}
// expect: bounds-conflict error "__maxnreg__"

// Silent.
constexpr int Threads = 256;
__global__ void __launch_bounds__(Threads) spelledTwoWays();
__global__ void __launch_bounds__(8 * 32) spelledTwoWays() {}
__global__ void onlyOnDefinition();
__global__ void __launch_bounds__(256) onlyOnDefinition() {}
__global__ void __launch_bounds__(64) overloaded(int) {}
__global__ void __launch_bounds__(128) overloaded(float) {}
template <class T> __global__ void __launch_bounds__(64) special() {}
template <> __global__ void __launch_bounds__(128) special<int>() {}
__global__ void __maxnreg__(64) oneCap() {}
__global__ void __launch_bounds__(FROM_THE_BUILD) unknown();
__global__ void __launch_bounds__(256) unknown() {}
__global__ void __cluster_dims__(2) __launch_bounds__(256, 1) clustered() {}
