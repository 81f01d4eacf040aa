// RUN: not %launchlint --arch=sm_80,sm_90 --ptxas-log=%s %s \
// RUN:   | FileCheck %s --implicit-check-not='{{\[launch-}}'
// Without a log, or on a target that it lacks, nothing is known.
// RUN: %launchlint --arch=sm_90 %s | count 0
// RUN: %launchlint --arch=sm_86 --ptxas-log=%s %s | count 0

// ptxas info : Compiling entry function '_Z4tileILi80EEvv' for 'sm_90'
// ptxas info : Used 80 registers
// ptxas info : Compiling entry function '_Z4tileILi80EEvv' for 'sm_80'
// ptxas info : Used 64 registers
// ptxas info : Compiling entry function '_Z4tileILi128EEvv' for 'sm_90'
// ptxas info : Used 128 registers
// ptxas info : Compiling entry function '_Z7boundedv' for 'sm_90'
// ptxas info : Used 128 registers
template <int Registers> __global__ void tile() {}
__global__ void __launch_bounds__(1024) bounded() {}

void reported(int Warps) {
  // CHECK: :[[@LINE+2]]:{{.*}} error: block of 800 threads at 80 registers each needs 71680 registers, above the limit of 65536{{.*}}on sm_90{{.*}} [launch-register-budget]
  // CHECK: note: launch at most 768 threads, or declare __launch_bounds__(800) to cap the registers at 72
  tile<80><<<1, 800>>>();
  // CHECK: :[[@LINE+1]]:{{.*}} error: block of 544 threads {{.*}} [launch-register-budget]
  tile<128><<<1, dim3(32, 17)>>>();
  // CHECK: :[[@LINE+2]]:{{.*}} warning: with Warps = {{.*}} [launch-register-budget]
  if (Warps <= 32)
    tile<128><<<1, 32 * Warps>>>();
}

void silent(int Threads) {
  tile<80><<<1, 768>>>();
  tile<128><<<1, 512>>>();
  tile<128><<<1, Threads>>>();
  tile<32><<<1, 1024>>>();
  // The log is from before the bounds were added.
  bounded<<<1, 1024>>>();
}
