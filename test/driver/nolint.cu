// RUN: not %launchlint --arch=sm_90 %s | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:
// RUN: not %launchlint --arch=sm_90 %s --report-unused-nolint | FileCheck %s --check-prefixes=CHECK,UNUSED --implicit-check-not=warning:

__global__ void k(int) {}

#define LAUNCH(block) k<<<1, block>>>(0) // NOLINT(launch-block-size)

void silent() {
  k<<<1, 2048>>>(0); // NOLINT
  // NOLINTNEXTLINE(launch-block-size)
  k<<<1, 2048>>>(0);
  // NOLINTBEGIN(launch-*)
  k<<<1, 2048>>>(0);
  // NOLINTEND(launch-*)
  // NOLINTNEXTLINE(launch-block-size)
  k<<<1,
      2048>>>(0);
  k<<<1, 2048>>>(
      0); // NOLINT(bugprone-x, launch-block-size)
  LAUNCH(2048);
}

void loud() {
  // CHECK: nolint.cu:[[@LINE+1]]:{{[0-9]+}}: error:
  k<<<1, 2048>>>(0); // NOLINT_NEXT_LINE(whitespace/operators)
  // CHECK: nolint.cu:[[@LINE+1]]:{{[0-9]+}}: error:
  k<<<1, 2048>>>(0);
  k<<<1, 32>>>(0); // NOLINT

  // CHECK: nolint.cu:[[@LINE+2]]:{{[0-9]+}}: error:
  // UNUSED: nolint.cu:[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} for 'launch-grid-size' suppresses nothing [launch-unused-nolint]
  k<<<1, 2048>>>(0); // NOLINT(launch-grid-size)

  // UNUSED: nolint.cu:[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} did you mean 'launch-grid-size'?
  k<<<1, 32>>>(0); // NOLINT(launch-gird-size)
  k<<<1, 32>>>(0); // NOLINT(launch-unchecked-grid, misc-other)

  // NOLINTBEGIN
  k<<<1, 2048>>>(0);
  // CHECK: nolint.cu:[[@LINE-1]]:{{[0-9]+}}: error:
  // CHECK: nolint.cu:[[@LINE-3]]:6: note: this {{.*}}BEGIN has no {{.*}}END with the same checks
}
