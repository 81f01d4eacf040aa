// RUN: %expect %s
// Attributes as nvcc 13.0.88 took them for sm_90: it refused those with an error, and compiled the
// rest unless a comment says otherwise.
// arch: sm_90

__global__ void __launch_bounds__(0) zero() {}
__global__ void __launch_bounds__(1025) oneOver() {}   // expect: bounds-max-threads warning
__global__ void __launch_bounds__(2048) wholeSm() {}   // expect: bounds-max-threads warning
__global__ void __launch_bounds__(4096) twoSms() {}    // expect: bounds-max-threads warning
__global__ void __launch_bounds__(-1) negative() {}    // expect: bounds-max-threads warning
__global__ void __launch_bounds__(256, 0) noBlocks() {}
__global__ void __launch_bounds__(256, -1) negativeBlocks() {}
__global__ void __launch_bounds__(256, 1, -1) negativeCluster() {} // expect: cluster error
__global__ void __launch_bounds__(256, 1, 0) noCluster() {}
__global__ void __launch_bounds__(256, 1, 32) wideCluster() {}
__global__ void __launch_bounds__(256) __maxnreg__(64) twoCaps() {} // expect: bounds-conflict error

__global__ void __cluster_dims__(2, 1, 1) pair() {}
__global__ void __cluster_dims__(16, 1, 1) sixteen() {}
__global__ void __cluster_dims__(32, 1, 1) thirtyTwo() {}
__global__ void __cluster_dims__() setAtLaunch() {}
__global__ void __cluster_dims__(0, 1, 1) empty() {} // expect: cluster error
__global__ void __cluster_dims__(4, 1, 1) __launch_bounds__(256, 1, 2) aboveBound() {}
// expect: cluster error

__global__ void __block_size__((256, 1, 1)) fixed() {}
__global__ void __block_size__((256, 1, 1), (2, 1, 1)) fixedPair() {}
__global__ void __block_size__((256, 1, 1)) __launch_bounds__(128) fixedAboveBound() {}
// expect: bounds-conflict error

// nvcc 13.0.88 refused these two, and 13.2.51 compiled them.
__global__ void __cluster_dims__(2, 1, 1) __launch_bounds__(256, 1, 4) withinBound() {}
// expect: bounds-conflict warning
__global__ void __block_size__((256, 1, 1)) __launch_bounds__(256, 2) fixedWithinBound() {}
// expect: bounds-conflict warning

// Each launch is one warp above the `.maxntid` that nvcc wrote, or right at it.
__global__ void __launch_bounds__(128) __launch_bounds__(256) twice() {} // expect: bounds-conflict
__global__ void __launch_bounds__(128) raised();
__global__ void __launch_bounds__(256) raised() {} // expect: bounds-conflict warning
__global__ void __launch_bounds__(128, 2) hintDropped();
__global__ void __launch_bounds__(128) hintDropped() {} // expect: bounds-conflict warning
__global__ void __launch_bounds__(128) declaredOnly();
__global__ void declaredOnly() {}
__global__ void definedOnly();
__global__ void __launch_bounds__(256) definedOnly() {}
__global__ void __launch_bounds__(256) lowered() {}
__global__ void __launch_bounds__(128) lowered(); // expect: bounds-conflict warning
__global__ void addedLater() {}
__global__ void __launch_bounds__(128) addedLater();
template <class T> __global__ void __launch_bounds__(128) templated();
template <class T> __global__ void __launch_bounds__(256) templated() {} // expect: bounds-conflict

void run() {
  twice<<<1, 256>>>();
  twice<<<1, 288>>>(); // expect: exceeds-bounds error "the 256"
  raised<<<1, 256>>>();
  raised<<<1, 288>>>();       // expect: exceeds-bounds error "the 256"
  declaredOnly<<<1, 160>>>(); // expect: exceeds-bounds error "the 128"
  definedOnly<<<1, 288>>>();  // expect: exceeds-bounds error "the 256"
  lowered<<<1, 160>>>();      // expect: exceeds-bounds error "the 128"
  addedLater<<<1, 160>>>();   // expect: exceeds-bounds error "the 128"
  templated<int><<<1, 256>>>();
  templated<int><<<1, 288>>>(); // expect: exceeds-bounds error "the 256"
}
