// The searches, sums and loops of <algorithm> and <numeric>.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_90
#include <algorithm>
#include <array>
#include <cassert>
#include <functional>
#include <numeric>
#include <string>
#include <vector>
__global__ void k() {}
bool fits(int);

struct Choice { int most, threads; };
constexpr Choice Choices[] = {{100, 64}, {1000, 256}, {10000, 2048}};
static const std::vector<int> Sizes{64, 256, 1024};

void product() {
  std::array<int, 3> shape{4, 8, 100};
  k<<<1, std::accumulate(shape.begin(), shape.end() - 1, 1, std::multiplies<>())>>>();
  // launch: block=32
}

void sum() { k<<<std::accumulate(Sizes.begin(), Sizes.end(), 0), 32>>>(); } // launch: grid=1344

void reduced() { k<<<std::reduce(Sizes.begin(), Sizes.end()), 32>>>(); } // launch: grid=1344

void sumHasTheTypeOfItsStart() {
  double parts[] = {32.75, 32.75};
  k<<<1, std::accumulate(parts, parts + 2, 0)>>>(); // launch: block=64
}

void byLambda() {
  auto add = [](size_t sum, const auto &each) { return sum + each.threads; };
  k<<<1, 32, std::accumulate(std::begin(Choices), std::end(Choices), size_t(0), add)>>>();
  // launch: shared=2368
}

struct Weigh { int by; int operator()(int sum, int n) const { return sum + by * n; } };
void byObject() { k<<<std::accumulate(Sizes.begin(), Sizes.end(), 0, Weigh{2}), 32>>>(); }
// launch: grid=2688

void firstThatSuits(int n) {
  auto it = std::find_if(std::begin(Choices), std::end(Choices), [n](Choice c) { return n <= c.most; });
  if (it != std::end(Choices))
    k<<<1, it->threads>>>(); // expect: block-size error
  // launch: block=64 | block=256 | block=2048
}

void searchStops() {
  int calls = 0;
  std::find_if(Sizes.begin(), Sizes.end(), [&](int n) { return ++calls, n > 100; });
  k<<<calls, 32>>>(); // launch: grid=2
}

void opaqueTest() {
  int sizes[] = {2048, 256};
  k<<<1, *std::find_if(sizes, sizes + 2, [](int n) { return fits(n); })>>>();
  // launch: block=2048 | block=256 undecided
}

void testOutOfSight() { int sizes[] = {2048, 256}; k<<<1, *std::find_if(sizes, sizes + 2, fits)>>>(); }
// launch: block=?

static bool isWide(int n) { return n > 1024; }
void none() { if (std::any_of(Sizes.begin(), Sizes.end(), isWide)) k<<<1, 2048>>>(); }
// launch: unreached

void all() { if (!std::all_of(Sizes.begin(), Sizes.end(), [](int n) { return n % 32 == 0; })) k<<<1, 2048>>>(); }
// launch: unreached

void counted() { k<<<std::count_if(Sizes.begin(), Sizes.end(), [](int n) { return n > 64; }), 32>>>(); }
// launch: grid=2

void amongTexts() {
  std::vector<std::string> names{"a", "b"};
  k<<<std::distance(names.begin(), std::find(names.begin(), names.end(), "b")), 32>>>();
  // launch: grid=1
}

void extremes() {
  int n[] = {128, 32, 2048, 64};
  k<<<*std::max_element(n, n + 4), *std::min_element(n, n + 4)>>>(); // launch: grid=2048 block=32
  k<<<1, *std::max_element(n, n + 4, std::greater<int>())>>>();      // launch: block=32
}

void bounds() {
  k<<<*std::lower_bound(Sizes.begin(), Sizes.end(), 256), *std::upper_bound(Sizes.begin(), Sizes.end(), 256)>>>();
  // launch: grid=256 block=1024
  k<<<1, *std::prev(std::upper_bound(Sizes.begin(), Sizes.end(), 300))>>>(); // launch: block=256
}

void boundOfInput(int n) { assert(n <= 1024); k<<<1, *std::lower_bound(Sizes.begin(), Sizes.end(), n)>>>(); }
// launch: block=64 | block=256 | block=1024

void each() { std::for_each(Sizes.begin(), Sizes.end(), [](int n) { k<<<1, 2 * n>>>(); }); }
// launch: block=128 | block=512 | block=2048
// expect: block-size error

void eachWrites() {
  int n[] = {2048, 4096};
  std::for_each(n, n + 2, [](int &each) { each /= 16; });
  k<<<n[0], n[1]>>>(); // launch: grid=128 block=256
}

void transformed() {
  std::array<int, 2> n{2048, 4096};
  std::transform(n.begin(), n.end(), n.begin(), [](int each) { return each / 16; });
  k<<<n[0], n[1]>>>(); // launch: grid=128 block=256
}

void sorted() { int n[] = {2048, 64, 96}; std::sort(n, n + 3); k<<<n[1], n[0]>>>(); }
// launch: grid=96 block=64

void reversed() { int n[] = {2048, 64}; std::reverse(n, n + 2); k<<<1, n[0]>>>(); }
// launch: block=? (really 64)

void genericTest(const std::string &name) {
  std::vector<std::pair<std::string, int>> all{{"a", 64}, {"b", 96}};
  auto it = std::find_if(all.begin(), all.end(), [&](const auto &each) { return each.first == name; });
  if (name == "b")
    k<<<1, it->second>>>(); // launch: block=96
}

void inputShape(const std::array<int, 2> &shape) {
  assert(shape[0] == 8 && shape[1] == 4);
  k<<<1, std::accumulate(shape.begin(), shape.end(), 1, std::multiplies<int>())>>>();
  // launch: block=32
}

void checkedInput(const std::vector<int> &sizes) {
  assert(std::all_of(sizes.begin(), sizes.end(), [](int n) { return n <= 2048; }));
  for (int n : sizes)
    k<<<1, n>>>(); // expect: block-size warning "sizes[0] = 1025"
  // launch: block=0..2048 | block=?
}
