// With neither a toolkit nor standard headers, the usual helpers still have their meaning.
// RUN: env LAUNCHLINT_NO_SYSTEM_HEADERS=1 not %launchlint --arch=sm_80 --cuda-path=builtin %s \
// RUN:   | FileCheck %s --implicit-check-not='[launch-'
#include <algorithm>
#include <cassert>
#include <cstdint>
#include <vector>

__global__ void plain(float *) {}

void run(std::vector<float> &values) {
  const std::uint32_t threads = std::min<uint32_t>(4096, 2048);
  // CHECK: :[[@LINE+1]]:{{.*}} 2048 {{.*}}[launch-block-size]
  plain<<<values.size(), threads>>>(values.data());
}

void guarded(float *p) {
  const int threads = 2048;
  assert(threads <= 1024);
  plain<<<1, threads>>>(p);
}
