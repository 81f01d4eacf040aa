// RUN: not %launchlint --arch=sm_80,sm_90 --checks=-*,launch-perf-spills --ptxas-log=%s %s \
// RUN:   | FileCheck %s --implicit-check-not='{{\[launch-}}'
// RUN: %launchlint --arch=sm_80 --checks=-*,launch-perf-spills --ptxas-log=%s %s | count 0

// ptxas info : Compiling entry function '_Z5tightv' for 'sm_90'
//   344 bytes stack frame, 176 bytes spill stores, 180 bytes spill loads
// ptxas info : Used 32 registers
// CHECK: :[[@LINE+2]]:{{.*}} warning: the bounds cap 'tight' at 32 registers, and it spills 176 bytes per thread (on sm_90) [launch-perf-spills]
// CHECK: note: a second argument of 6 would allow 40 registers
__global__ void __launch_bounds__(256, 8) tight() {}

// ptxas info : Compiling entry function '_Z4widev' for 'sm_90'
//   8 bytes stack frame, 8 bytes spill stores, 8 bytes spill loads
// ptxas info : Used 64 registers
// CHECK: :[[@LINE+2]]:{{.*}} warning: {{.*}} [launch-perf-spills]
// CHECK: note: a lower first argument
__global__ void __launch_bounds__(1024) wide() {}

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
