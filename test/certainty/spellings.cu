// How a guard, a fallback or a size is spelt decides whether it is one.
// RUN: %expect %s --isystem=%S/Inputs
// arch: sm_90
#include "missing.h"
#include <status-alias.h>
__global__ void k() {}
void onCpu();
int line();
void logError(int error, int where = line());

template <bool Fits> void guardedByParameter(int *context) {
  OP_REQUIRES(context, Fits, "too wide");
  k<<<1, Fits ? 256 : 2048>>>();
}
void both(int *context) {
  guardedByParameter<true>(context);
  guardedByParameter<false>(context);
}
void wideComplaint() {
  int threads = 2048;
  if (threads > 1024)
    stop(L"too wide");
  k<<<1, threads>>>();
}
void fallbackInLambda() {
  k<<<1, 2048>>>(); // expect: block-size remark
  if (cudaGetLastError() != cudaSuccess)
    [&] { onCpu(); }();
}
void defaultIsNoFallback() {
  k<<<1, 2048>>>(); // expect: block-size error
  if (cudaError_t error = cudaGetLastError())
    logError(error);
}
void statusByAlias(int n) {
  if (startLibrary(n) != Fine)
    return;
  k<<<1, n * 0 + 2048>>>(); // expect: block-size error
}

struct Eighth {
  int width, height;
  operator dim3() const { return dim3(width / 8, height / 8); }
};
template <class T> void convertedLiteral(T n) {
  dim3 block = (Eighth){2048, n};
  k<<<1, block>>>();
}
template <class T> void literalOfUnknownType() { k<<<1, (T){64, 64}>>>(); }
template <class T> void literalDim3(T n) {
  k<<<1, (dim3){64, 64, n}>>>(); // expect: block-size error
}
