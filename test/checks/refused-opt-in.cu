// An opt-in that is sure to be refused is a warning if the code only returns an error for it.
// RUN: %expect %s
// arch: sm_86
template <int Tag> __global__ void k() {}
#define OPT_IN(kernel) cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, 147456)

template <int Tag> struct Operator {
  int run() {
    if (OPT_IN(k<Tag>) != cudaSuccess)
      return 1;
    k<Tag><<<1, 32, 147456>>>();
    return 0;
  }
  int neverInstantiated() { return run(); }
};
int passesOn() { return Operator<0>().run(); } // expect: shared-memory warning "only passes"

static cudaError_t attempt() {
  if (cudaError_t status = OPT_IN(k<1>))
    return status;
  k<1><<<1, 32, 147456>>>(); // expect: shared-memory remark "handles the refusal"
  return cudaSuccess;
}
void onHost();
void fallsBack() {
  if (attempt() != cudaSuccess)
    onHost();
}

bool skips() {
  if (OPT_IN(k<2>) != cudaSuccess)
    return false;
  k<2><<<1, 32, 147456>>>(); // expect: shared-memory remark "handles the refusal"
  return true;
}
