// Functions that keep a property of the GPU in a static.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_90
__global__ void k() {}

static int largestBlock() {
  static int known = 0;
  if (!known)
    cudaDeviceGetAttribute(&known, cudaDevAttrMaxThreadsPerBlock, 0);
  return known;
}
void twice() { k<<<1, 2 * largestBlock()>>>(); } // launch: block=2048 // expect: block-size error
void tested() { if (largestBlock() > 1024) k<<<1, 2048>>>(); } // launch: unreached

static int lanes() {
  static cudaDeviceProp all;
  static bool isKnown = false;
  if (!isKnown) {
    int device;
    cudaGetDevice(&device);
    cudaGetDeviceProperties(&all, device);
    isKnown = true;
  }
  return all.warpSize;
}
void byFlag() { k<<<1, lanes()>>>(); } // launch: block=32

static int shrinking() {
  static int known = 0;
  if (!known)
    cudaDeviceGetAttribute(&known, cudaDevAttrMaxThreadsPerBlock, 0);
  return known /= 2;
}
void changesEachTime() { k<<<1, shrinking()>>>(); } // launch: overall block=?
