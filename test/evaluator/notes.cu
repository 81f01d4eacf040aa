// Notes lead from the launch to where the value was set, and to the call that made it bad.
// RUN: not %launchlint --arch=sm_90 %s | FileCheck %s
// RUN: %launch_values %s --arch=sm_90
__global__ void k() {}

void setEarlier() {
  dim3 block(64, 32);
  k<<<1, block>>>(); // launch: block=64x32
  // CHECK: notes.cu:[[@LINE-1]]:10: error: block of 2048 threads
  // CHECK: notes.cu:[[@LINE-3]]:{{[0-9]+}}: note: block is 64 x 32 x 1
}

void setFieldByField() {
  dim3 block;
  block.x = 64;
  block.y = 32;
  k<<<1, block>>>(); // launch: block=64x32
  // CHECK: notes.cu:[[@LINE-1]]:10: error: block of 2048 threads
  // CHECK-DAG: notes.cu:[[@LINE-4]]:3: note: block.x = 64 comes from here
  // CHECK-DAG: notes.cu:[[@LINE-4]]:3: note: block.y = 32 comes from here
}

static void wrapper(int threads) { k<<<1, threads>>>(); } // launch: block=256 | block=4096
// CHECK: notes.cu:[[@LINE-1]]:43: error: block of 4096 threads
void twoCallers() {
  wrapper(256);
  // CHECK-NOT: notes.cu:[[@LINE-1]]:
  wrapper(4096);
  // CHECK: notes.cu:[[@LINE-1]]:3: note: 'wrapper' is called here
}

template <int Threads> void launch() { k<<<1, Threads>>>(); } // launch: block=256 | block=8192
// CHECK: notes.cu:[[@LINE-1]]:47: error: block of 8192 threads
template void launch<256>();
// CHECK-NOT: notes.cu:[[@LINE-1]]:
template void launch<8192>();
// CHECK: notes.cu:[[@LINE-1]]:15: note: 'launch<8192>' is instantiated here
