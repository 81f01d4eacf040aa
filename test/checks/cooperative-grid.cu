// RUN: %expect %s
// arch: sm_90
// args: --gpu=H100
#include <algorithm>
#include <cuda_runtime.h>

__global__ void work() {}
static int processors() {
  int count;
  cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, 0);
  return count;
}
#define LAUNCH(grid, block, bytes) cudaLaunchCooperativeKernel((void *)work, grid, block, 0, bytes, 0)

namespace fires {
void constant() {
  LAUNCH(dim3(64, 64), 256, 0); // expect: cooperative-grid warning "4096 blocks" "1056"
}
void tooManyPerSm() {
  LAUNCH(3 * processors(), 1024, 0); // expect: cooperative-grid warning "396 blocks" "264"
}
void heldBySharedMemory() {
  LAUNCH(8 * processors(), 128, 48 << 10); // expect: cooperative-grid warning "1056 blocks" "528"
}
void byAttribute(int n) {
  cudaLaunchAttribute attribute;
  attribute.id = cudaLaunchAttributeCooperative;
  attribute.val.cooperative = 1;
  cudaLaunchConfig_t config{(n + 255u) / 256, 256, 0, nullptr, &attribute, 1};
  cudaLaunchKernelEx(&config, work); // expect: cooperative-grid warning "grows with the input"
}
void cappedTooHigh(int n) {
  LAUNCH(std::min(n, 65535), 512, 0); // expect: cooperative-grid warning "n = 529"
}
} // namespace fires

namespace silent {
void full() { LAUNCH(2 * processors(), 1024, 0); }
void capped(int n) {
  int perSm;
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&perSm, work, 256, 0);
  LAUNCH(std::min((n + 255) / 256, perSm * processors()), 256, 0);
}
void suggested() {
  int blocks, threads;
  cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, work);
  LAUNCH(blocks, threads, 0);
}
void fallsBack(int n) {
  if (n <= processors())
    LAUNCH(n, 256, 0);
  else
    work<<<n, 256>>>();
}
void callerSizesIt(dim3 grid, int blocks) {
  LAUNCH(grid, 256, 0);
  LAUNCH(blocks, 256, 0);
}
int residentBlocks();
void sizedOutOfSight() { LAUNCH(residentBlocks(), 256, 0); }
void attributeIsOff(int n) {
  cudaLaunchAttribute attribute;
  attribute.id = cudaLaunchAttributeCooperative;
  attribute.val.cooperative = 0;
  cudaLaunchConfig_t config{(n + 255u) / 256, 256, 0, nullptr, &attribute, 1};
  cudaLaunchKernelEx(&config, work);
}
} // namespace silent

void fallsBack(int n) {
  cudaError_t status = cudaLaunchCooperativeKernel((void *)work, (n + 255) / 256, 256, nullptr); // expect: cooperative-grid remark "expects the refusal"
  if (status == cudaErrorCooperativeLaunchTooLarge)
    work<<<(n + 255) / 256, 256>>>();
}
