// Every kind of kernel is found in what the real compiler prints, whole-program and with -rdc.
// REQUIRES: nvcc
// RUN: nvcc -arch=sm_80 -Xptxas -v -cubin %s -o %t.cubin 2> %t.log
// RUN: %launchlint report --kernels --arch=sm_80 --ptxas-log=%t.log %s | FileCheck %s
// RUN: nvcc -arch=sm_80 -rdc=true -Xptxas -v -cubin %s -o %t.cubin 2> %t.log
// RUN: %launchlint report --kernels --arch=sm_80 --ptxas-log=%t.log %s | FileCheck %s
// CHECK-COUNT-6: <=255 [{{[0-9]+}}]

#include <cuda_fp16.h>

namespace {
struct Point {
  float X;
};
__global__ void hidden(Point *Out) { Out->X = 1; }
} // namespace

namespace outer {
static __global__ void internal(float4 *Out, __half *, dim3, size_t) { Out->x = 1; }
} // namespace outer

extern "C" __global__ void plain(int *Out) { *Out = 1; }
template <typename T, auto Value> __global__ void fill(T *Out) { Out->X = Value; }
template <typename T> static __global__ void copy(T *Out, const T *In) { *Out = *In; }

void run() {
  hidden<<<1, 32>>>(nullptr);
  outer::internal<<<1, 32>>>(nullptr, nullptr, dim3(), 0);
  fill<Point, 1><<<1, 32>>>(nullptr);
  fill<Point, 2><<<1, 32>>>(nullptr);
  copy<uchar4><<<1, 32>>>(nullptr, nullptr);
}
