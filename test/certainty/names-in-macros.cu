// An input that a macro reads is named by the macro's arguments, not by its parameters.
// RUN: %expect %s
// arch: sm_80
#include <torch/extension.h>
#define SAME_SIZE(x, y, axis) TORCH_CHECK((x).size(axis) == (y).size(axis))
#define ROWS(tensor) tensor.size(0)
#define LAST(holder) (holder)->values.size(-1)
struct Batch { at::Tensor values; };
__global__ void k() {}

void checked(at::Tensor keys, at::Tensor values) {
  SAME_SIZE(keys, values, 1);
  k<<<dim3(1, keys.size(1)), 32>>>(); // expect: grid-size "with keys.size(1) = 65536"
}
void read(at::Tensor input) {
  k<<<dim3(1, ROWS(input)), 32>>>(); // expect: grid-size "with input.size(0) = 65536"
}
void throughMember(Batch *batch) {
  k<<<dim3(1, LAST(batch)), 32>>>(); // expect: grid-size "with batch->values.size(-1) = 65536"
}
