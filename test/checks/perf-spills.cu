// RUN: not %launchlint --arch=sm_80,sm_90 --checks=-*,launch-perf-spills --ptxas-log=%s %s \
// RUN:   | FileCheck %s --implicit-check-not='{{\[launch-}}'
// RUN: %launchlint --arch=sm_80 --checks=-*,launch-perf-spills --ptxas-log=%s %s | count 0
// RUN: not %launchlint --arch=86,89 --checks=-*,launch-perf-spills --ptxas-log=%s %s \
// RUN:   | FileCheck %s --check-prefix=EACH

// ptxas info : Compiling entry function '_Z5tightv' for 'sm_90'
//   344 bytes stack frame, 176 bytes spill stores, 180 bytes spill loads
// ptxas info : Used 32 registers
// CHECK: :[[@LINE+2]]:{{.*}} warning: the bounds make 'tight' spill 176 bytes per thread at a cap of 32 registers on sm_90 [launch-perf-spills]
// CHECK: note: a second argument of 6 would allow 40 registers
__global__ void __launch_bounds__(256, 8) tight() {}

// ptxas info : Compiling entry function '_Z4widev' for 'sm_90'
//   8 bytes stack frame, 8 bytes spill stores, 8 bytes spill loads
// ptxas info : Used 64 registers
// CHECK: :[[@LINE+2]]:{{.*}} warning: {{.*}} [launch-perf-spills]
// CHECK: note: a lower first argument
__global__ void __launch_bounds__(1024) wide() {}

// ptxas info : Compiling entry function '_Z4bothv' for 'sm_86'
//   320 bytes stack frame, 452 bytes spill stores, 476 bytes spill loads
// ptxas info : Used 40 registers
// ptxas info : Compiling entry function '_Z4bothv' for 'sm_89'
//   504 bytes stack frame, 816 bytes spill stores, 844 bytes spill loads
// ptxas info : Used 40 registers
// EACH: 'both' spill 452 bytes {{.*}} on sm_86, 816 bytes {{.*}} on sm_89 [launch-perf-spills]
__global__ void __launch_bounds__(256, 6) both() {}

// The rest must stay silent.

// ptxas info : Compiling entry function '_Z4fitsv' for 'sm_90'
//   400 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads
// ptxas info : Used 32 registers
__global__ void __launch_bounds__(256, 8) fits() {}

// ptxas info : Compiling entry function '_Z5belowv' for 'sm_90'
//   8 bytes stack frame, 8 bytes spill stores, 8 bytes spill loads
// ptxas info : Used 40 registers
__global__ void __launch_bounds__(384) below() {}

// ptxas info : Compiling entry function '_Z4hugev' for 'sm_90'
//   8 bytes stack frame, 8 bytes spill stores, 8 bytes spill loads
// ptxas info : Used 255 registers
__global__ void __launch_bounds__(128) huge() {}
