// In a long file, a library's class counts even after an alias of the same name.
// RUN: rm -rf %t && mkdir %t && %python %S/Inputs/padding.py > %t/padding.h
// RUN: %launchlint --no-cache --arch=sm_80 %s -I%t | FileCheck %s
#include "padding.h"
#include <cutlass/gemm/device/gemm.h>

template <class Layout> struct Launcher {
  static void call() {
    using Gemm = cutlass::gemm::device::Gemm<float, Layout, float, Layout, float, Layout>;
    Gemm Operator;
    // CHECK: :[[@LINE+1]]:5: remark: this launch was not analysed
    Operator.run();
  }
};
