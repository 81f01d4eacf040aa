// RUN: %expect %s
// arch: sm_90
// args: --checks=ignored-error
#include <cstdlib>
#include <cuda_runtime.h>

__global__ void work() {}
void checkLaunch(const char *name);
static void stopOnError() {
  if (cudaGetLastError() != cudaSuccess)
    abort();
}

namespace fires {
void bare() { work<<<1, 32>>>(); } // expect: ignored-error warning "cudaGetLastError"
cudaError_t onlyWaits() {
  work<<<1, 32>>>(); // expect: ignored-error warning
  return cudaDeviceSynchronize();
}
void onlyTheFirst() {
  work<<<1, 32>>>();
  stopOnError();
  work<<<2, 32>>>(); // expect: ignored-error warning
}
void resultDropped() {
  cudaLaunchKernel((void *)work, 1, 32, nullptr, 0, 0); // expect: ignored-error warning
}
} // namespace fires

namespace silent {
cudaError_t onceForAll(int rounds) {
  for (int round = 0; round < rounds; ++round)
    work<<<1, 32>>>();
  work<<<2, 32>>>();
  return cudaPeekAtLastError();
}
cudaError_t resultUsed() { return cudaLaunchKernel((void *)work, 1, 32, nullptr, 0, 0); }
static void inner() { work<<<3, 32>>>(); }
void byTheCaller() {
  inner();
  stopOnError();
}
void outOfSight() {
  work<<<1, 32>>>();
  checkLaunch("work");
}
void undeclaredMacro() {
  work<<<1, 32>>>();
  AFTER_LAUNCH;
}
} // namespace silent
