// CUTLASS's operators are followed to their launches, which are judged at the call.
// REQUIRES: libraries
// RUN: %expect %s -I%libraries
// RUN: %expect %s --isystem=%libraries
// RUN: %launch_values %s -I%libraries
// arch: sm_86,sm_90
// launched by: \.run\(|gemm\((given)?\)|>\(\)\(given
#include "Inputs/gemms.h"

void fits(const Plain<128, 3>::Arguments &given) {
  Plain<128, 3>()(given); // launch: block=128 shared=98304
}
cutlass::Status tooDeep(Plain<256, 5> &gemm) {
  return gemm.run(); // launch: block=256 shared=245760
  // expect: shared-memory error "245760 bytes" "5 stages of 49152 bytes; 4 would fit sm_90; 2 would fit sm_86"
}
void transposed(const Plain<128, 4, Columns>::Arguments &given) {
  Plain<128, 4, Columns> gemm;
  gemm(given); // launch: block=128 shared=131072
  // expect: shared-memory error "101376 on sm_86" "3 would fit sm_86"
}
bool inTwoSteps(const Universal<256, 5>::Arguments &given) {
  Universal<256, 5> gemm;
  if (gemm.can_implement(given) != cutlass::Status::kSuccess ||
      gemm.initialize(given) != cutlass::Status::kSuccess)
    return false;
  return gemm() == cutlass::Status::kSuccess; // launch: block=256 shared=245760
  // expect: shared-memory error "4 would fit sm_90"
}
void convolve(const Convolution<256, 6>::Arguments &given) {
  Convolution<256, 6>()(given); // launch: block=256 shared=294912
  // expect: shared-memory error "4 would fit sm_90"
}

void multiplyOnHost();
void fallsBack(const Universal<256, 6>::Arguments &given) {
  Universal<256, 6> gemm;
  if (gemm.initialize(given) != cutlass::Status::kSuccess)
    return multiplyOnHost();
  gemm.run(); // launch: block=256 shared=294912
  // expect: shared-memory remark "expects the refusal"
}
void triesFirst(const Plain<256, 7>::Arguments &given) {
  if (Plain<256, 7>()(given) == cutlass::Status::kSuccess) // launch: shared=344064
    // expect: shared-memory remark "expects the refusal"
    return;
  multiplyOnHost();
}
void asksTheDevice(Plain<128, 6> &gemm, const cudaDeviceProp &device) {
  if (device.sharedMemPerBlockOptin >= sizeof(Plain<128, 6>::GemmKernel::SharedStorage))
    gemm.run(); // launch: arch=sm_90 block=128 shared=196608
}
void onlyAsks() { Universal<256, 7>::maximum_active_blocks(); }
void neverRuns(Plain<256, 8> &gemm) {
  if (false)
    gemm.run(); // launch: unreached
}
