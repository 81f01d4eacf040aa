// RUN: %expect %s
// RUN: not %launchlint --strict %s | FileCheck %s
// CHECK: warning: this launch was not analysed
__global__ void work(float *x) {}

// Fires.
void broken(float *x) {
  int y = ) work<<<1, 32>>>(x); // expect: not-analysed remark "expected expression"
}
REGISTER(op, work<<<1, 32>>>(nullptr)); // expect: not-analysed remark "was not analysed: "

// Silent.
void unknownSize(float *x) { work<<<1, FROM_THE_BUILD>>>(x); }
void unknownKernel(float *x) { elsewhere<<<1, 32>>>(x); }
// work<<<1, 2048>>>(x);
const char *generated = "work<<<1, 2048>>>(x);";
#if 0
void disabled(float *x) { work<<<1, 2048>>>(x); }
#endif
#define NEVER_USED(x) work<<<1, 2048>>>(x)
