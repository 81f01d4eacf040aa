// RUN: %expect %s
// arch: sm_90
// args: --checks=unchecked-empty-grid,-grid-size
#include <algorithm>
#include <cassert>
#include <vector>

__global__ void work() {}

namespace fires {
void empty(const std::vector<int> &items) {
  work<<<(items.size() + 127) / 128, 128>>>(); // expect: unchecked-empty-grid warning "= 0" "grid.x is 0"
}
void wraps(unsigned n) {
  work<<<(n - 1) / 128 + 1, 128>>>(); // expect: unchecked-empty-grid warning "n = 0" "wraps to 33554432"
}
void otherInputTested(int rows, int batch) {
  if (rows == 0)
    return;
  work<<<dim3(rows, batch), 128>>>(); // expect: unchecked-empty-grid warning "batch = 0" "grid.y"
}
void smallInput(int n) {
  if (n > 0)
    work<<<n / 128, 128>>>(); // expect: unchecked-empty-grid warning "n = 1" "round up"
}
} // namespace fires

namespace silent {
void returnsEarly(const std::vector<int> &items) {
  if (items.empty())
    return;
  work<<<(items.size() + 127) / 128, 128>>>();
}
void productTested(int rows, int batch) {
  if (rows * batch > 0)
    work<<<dim3(rows, batch), 128>>>();
}
void asserted(int n) {
  assert(n > 0);
  work<<<(n + 127) / 128, 128>>>();
}
void atLeastOne(int n) { work<<<std::max((n + 127) / 128, 1), 128>>>(); }
void signedTruncates(int n) { work<<<(n - 1) / 128 + 1, 128>>>(); }
} // namespace silent

void negativeIsNotEmpty(int begin, int end) {
  if (end - begin != 0)
    work<<<(end - begin + 127) / 128, 128>>>();
}
