// Arrays, pairs, tuples, structured bindings and the standard containers.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_90
#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <string>
#include <tuple>
#include <variant>
#include <vector>
__global__ void k() {}

void bindingIsCopy() {
  std::pair<int, int> p{1, 256};
  auto [g, b] = p;
  b = 2048;
  k<<<g, p.second>>>(); // launch: block=256
}

void bindingIsReference() {
  std::pair<int, int> p{1, 2048};
  auto &[g, b] = p;
  b = 256;
  k<<<g, p.second>>>(); // launch: block=256
}

void vectorIsCopied() { std::vector<int> a{256}; auto b = a; b[0] = 2048; k<<<1, a[0]>>>(); }
// launch: block=256

void countAndValue() { std::vector<int> v(2048, 32); k<<<1, v[0]>>>(); }
// launch: block=? (really 32)

void popped() { std::vector<int> v{256, 2048}; v.pop_back(); k<<<1, v.back()>>>(); }
// launch: block=? (really 256)

void inserted() { std::vector<int> v{2048}; v.insert(v.begin(), 256); k<<<1, v[0]>>>(); }
// launch: block=? (really 256)

void maybePushed(bool c) {
  std::vector<int> v{2048};
  if (c)
    v.push_back(256);
  if (c)
    k<<<1, v.back()>>>(); // launch: block=? (really 256)
}

void optionalIsReset() { std::optional<int> n = 2048; n.reset(); k<<<1, n.value_or(256)>>>(); }
// launch: block=256

void optionalOrNot(bool c) {
  std::optional<int> n;
  if (c)
    n = 2048;
  if (!c)
    k<<<1, n.value_or(256)>>>(); // launch: block=256
}

static std::optional<int> fitting(int n) { if (n > 1024) return std::nullopt; return n; }
void optionalGuards() { if (fitting(2048)) k<<<1, 2048>>>(); } // launch: unreached

void textDecides() { std::string mode = "small"; if (mode == "large") k<<<1, 2048>>>(); }
// launch: unreached

void emptyOptionalDecides() { std::optional<int> n; if (n.has_value()) k<<<1, 2048>>>(); }
// launch: unreached

void elements() { int v[] = {1, 64, 32}; k<<<v[0], dim3(v[1], v[2])>>>(); } // launch: block=64x32
// expect: block-size error

void restIsZero() { int v[3] = {32, 1}; k<<<1, dim3(v[0], v[1], v[2])>>>(); }
// launch: block=32x1x0
// expect: zero-dimension error

void anyElement(int i) { const int v[] = {256, 2048}; k<<<1, v[i & 1]>>>(); }
// launch: block=256 | block=2048
// expect: block-size error

void arrayOfDim3() { dim3 v[2]; v[1].x = 2048; k<<<v[0], v[1]>>>(); } // expect: block-size error
// launch: block=2048

void heapArray() { int *v = new int[2]{32, 2048}; k<<<1, v[1]>>>(); } // expect: block-size error
// launch: block=2048

void fromMalloc() { dim3 *b = (dim3 *)malloc(sizeof(dim3)); *b = dim3(64, 32); k<<<1, *b>>>(); }
// launch: block=64x32
// expect: block-size error

void copiedStruct() { dim3 a(64, 32), b; std::memcpy(&b, &a, sizeof b); k<<<1, b>>>(); }
// launch: block=64x32
// expect: block-size error

void standardArray() {
  std::array<unsigned, 3> d{64, 32, 1};
  k<<<1, dim3(d[0], d.at(1), std::get<2>(d))>>>(); // expect: block-size error
  // launch: block=64x32
}

void arrayOfShapes() { std::array<dim3, 2> d; d[1] = dim3(64, 32); k<<<d[0], d[1]>>>(); }
// launch: block=64x32
// expect: block-size error

void arrayBinding() { std::array d{64, 32}; auto [x, y] = d; k<<<1, dim3(x, y)>>>(); }
// launch: block=64x32
// expect: block-size error

void plainArrayBinding() { int d[] = {64, 32}; auto [x, y] = d; k<<<1, dim3(x, y)>>>(); }
// launch: block=64x32
// expect: block-size error

void structBinding() { struct P { dim3 g, b; } p{1, 2048}; const auto &[g, b] = p; k<<<g, b>>>(); }
// launch: block=2048
// expect: block-size error

static std::pair<dim3, dim3> plan() { return {dim3(1), dim3(64, 32)}; }
void pairBinding() { auto [g, b] = plan(); k<<<g, b>>>(); } // expect: block-size error
// launch: block=64x32

void pairMembers() { auto p = std::make_pair(1, 2048); k<<<p.first, p.second>>>(); }
// launch: block=2048
// expect: block-size error

void defaultPair() { std::pair<int, int> p; p.second = 32; k<<<p.first, p.second>>>(); }
// launch: grid=0 block=32
// expect: zero-dimension error

static std::tuple<dim3, dim3, size_t> wholePlan() {
  return std::make_tuple(dim3(1), dim3(32), 65536);
}
void tied() { dim3 g, b; size_t s; std::tie(g, b, s) = wholePlan(); k<<<g, b, s>>>(); }
// launch: block=32 shared=65536
// expect: shared-memory error

void ignored() { int n; std::tie(std::ignore, n) = std::make_pair(1, 2048); k<<<1, n>>>(); }
// launch: block=2048
// expect: block-size error

void applied() { std::apply([](int g, int b) { k<<<g, b>>>(); }, std::make_tuple(1, 2048)); }
// launch: block=2048
// expect: block-size error

void listed() { std::vector<int> v = {64, 32}; k<<<1, dim3(v.front(), v.back())>>>(); }
// launch: block=64x32
// expect: block-size error

void pushed() { std::vector<dim3> v; v.push_back(dim3(64, 32)); k<<<1, v[0]>>>(); }
// launch: block=64x32
// expect: block-size error

void emplaced() { std::vector<dim3> v; v.emplace_back(64, 32); k<<<1, v[0]>>>(); }
// launch: block=64x32
// expect: block-size error

void repeated() { std::vector<int> v(2, 64); k<<<1, dim3(v[0], v[1])>>>(); } // launch: block=64x64
// expect: block-size error

void optionalValue() { std::optional<dim3> b = dim3(64, 32); k<<<1, *b>>>(); }
// launch: block=64x32
// expect: block-size error

void optionalFallback() { std::optional<int> n; k<<<1, n.value_or(2048)>>>(); }
// launch: block=2048
// expect: block-size error

void optionalAssigned() { std::optional<int> n; n = 2048; if (n) k<<<1, n.value()>>>(); }
// launch: block=2048
// expect: block-size error

void uniqueOwner() { auto b = std::make_unique<dim3>(64, 32); k<<<1, *b>>>(); }
// launch: block=64x32
// expect: block-size error

void uniqueFromNew() { std::unique_ptr<dim3> b(new dim3(64)); b->y = 32; k<<<1, *b>>>(); }
// launch: block=64x32
// expect: block-size error

void sharedOwner() { auto n = std::make_shared<int>(2048); k<<<1, *n>>>(); } // launch: block=2048
// expect: block-size error

void wrapper() { int n = 32; auto r = std::ref(n); r.get() = 2048; k<<<1, n>>>(); }
// launch: block=2048
// expect: block-size error

static int productOf(std::initializer_list<int> l) { int n = 1; for (int e : l) n *= e; return n; }
void listArgument() { k<<<1, productOf({64, 32})>>>(); } // expect: block-size error
// launch: block=2048

static dim3 fromList(std::initializer_list<unsigned> l) {
  auto i = l.begin();
  return dim3(i[0], i[1]);
}
void listBegin() { k<<<1, fromList({64, 32})>>>(); } // expect: block-size error
// launch: block=64x32

void arrayAssigned() { std::array<int, 2> a{32, 2048}, b{}; b = a; k<<<1, b[1]>>>(); }
// launch: block=2048
// expect: block-size error

void vectorAssigned() { std::vector<int> b; b = {32, 2048}; k<<<1, b[1]>>>(); }
// launch: block=2048
// expect: block-size error

void twoLevels() {
  std::array<std::array<int, 2>, 2> a{{{32, 32}, {64, 32}}};
  k<<<1, dim3(a[1][0], a[1][1])>>>(); // expect: block-size error // launch: block=64x32
}

void pairInPair() {
  std::pair<int, std::pair<int, int>> p{1, {64, 32}};
  k<<<1, dim3(p.second.first, p.second.second)>>>(); // expect: block-size error
  // launch: block=64x32
}

void tupleWritten() { std::tuple<int, int> t; std::get<1>(t) = 2048; k<<<1, std::get<1>(t)>>>(); }
// launch: block=2048
// expect: block-size error

void compoundLiteral() { k<<<1, (dim3){64, 32, 1}>>>(); } // expect: block-size error
// launch: block=64x32

void compoundArray() { k<<<1, ((int[]){32, 2048})[1]>>>(); } // expect: block-size error
// launch: block=2048

void variableLength(int m) { int v[m]; v[0] = 2048; k<<<1, v[0]>>>(); } // expect: block-size error
// launch: block=2048

void functionObjects() { k<<<1, std::multiplies<int>()(64, 32)>>>(); } // expect: block-size error
// launch: block=2048

void emptiedVector() { std::vector<int> v{1}; v.clear(); if (!v.empty()) k<<<1, 2048>>>(); }
// launch: unreached

void movedFrom() {
  std::vector<int> v{1, 2};
  auto u = std::move(v);
  k<<<1, 1024 * (v.size() + 1)>>>(); // launch: block=? (really 1024)
}

void byType() { std::tuple<dim3, size_t> t{dim3(2048), 0}; k<<<1, std::get<dim3>(t)>>>(); }
// launch: block=2048
// expect: block-size error

void sized() { std::vector<float> v(2048); k<<<1, v.size()>>>(); } // expect: block-size error
// launch: block=2048

namespace owners {
struct Op {
  virtual ~Op() = default;
  virtual int threads() const = 0;
};
struct Narrow : Op {
  int threads() const override { return 256; }
};
struct Wide : Op {
  int size = 2048;
  int threads() const override { return size; }
};
__global__ void work() {}
void setInTwoArms(bool isWide) {
  std::unique_ptr<Op> op;
  if (isWide)
    op = std::make_unique<Wide>();
  else
    op.reset(new Narrow);
  work<<<1, op->threads()>>>(); // expect: block-size error "2048" // launch: block=256 | block=2048
}
struct Plan {
  int threads = 4096;
};
void emplaced() {
  std::vector<std::unique_ptr<Plan>> plans;
  plans.emplace_back(new Plan);
  work<<<1, plans[0]->threads>>>(); // expect: block-size error "4096" // launch: block=4096
}
} // namespace owners
