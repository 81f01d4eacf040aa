// std::variant, and the overloads that visit it.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_90
#include <type_traits>
#include <variant>
__global__ void k() {}

struct Row { int n; };
struct Square { int side; };
using Shape = std::variant<Row, Square>;
void change(Shape &);
template <class... Each> struct Overloads : Each... { using Each::operator()...; };
template <class... Each> Overloads(Each...) -> Overloads<Each...>;

static dim3 blockOf(const Shape &s) {
  int one = 1, two = 2;
  return std::visit(Overloads{[&](const Row &r) { return dim3(r.n * one); },
                              [=](Square q) { return dim3(q.side * two / 2, q.side); }}, s);
}
void first() { k<<<1, blockOf(Row{64})>>>(); }   // launch: block=64
void second() { k<<<1, blockOf(Square{64})>>>(); } // launch: block=64x64 // expect: block-size error

void either(bool c) { Shape s = Row{64}; if (c) s = Square{8}; k<<<1, blockOf(s)>>>(); }
// launch: block=64 | block=8x8

void changed() { Shape s = Row{2048}; change(s); k<<<1, blockOf(s)>>>(); }
// launch: block=? | block=?x?

void generic() {
  Shape s = Square{16};
  std::visit([](auto &&each) {
    if constexpr (std::is_same_v<std::decay_t<decltype(each)>, Row>)
      k<<<1, 2048>>>(); // launch: unreached
    else
      k<<<1, each.side * each.side>>>(); // launch: block=256
  }, s);
}

void fallback() {
  Shape s = Square{16};
  k<<<1, std::visit(Overloads{[](Row) { return 2048; }, [](auto) { return 32; }}, s)>>>(); // launch: block=32
}

void exactBeatsGeneric() {
  Shape s = Row{1};
  k<<<1, std::visit(Overloads{[](auto) { return 2048; }, [](Row) { return 32; }}, s)>>>(); // launch: block=32
}

void genericBindsBetter() {
  Shape s = Row{1};
  k<<<1, std::visit(Overloads{[](const Row &) { return 2048; }, [](auto &) { return 32; }}, s)>>>();
  // launch: block=32
}

struct Count {
  int scale;
  int operator()(Row r) const { return r.n * scale; }
  int operator()(Square q) const { return q.side * q.side * scale; }
};
void byClass() { k<<<1, std::visit(Count{2}, Shape(Square{8}))>>>(); } // launch: block=128

void visitorWrites() {
  std::variant<int, long> n = 2048;
  std::visit([](auto &each) { each = 64; }, n);
  k<<<1, std::get<int>(n)>>>(); // launch: block=64
}

void calledDirectly() {
  Overloads both{[](Row r) { return r.n; }, [](Square) { return 2048; }};
  k<<<1, both(Row{64})>>>(); // launch: block=64
}

void asked() {
  std::variant<std::monostate, int> n;
  if (std::holds_alternative<int>(n))
    k<<<1, 2048>>>(); // launch: unreached
  n = 96;
  if (const int *held = std::get_if<int>(&n))
    k<<<n.index(), *held>>>(); // launch: grid=1 block=96
}

void builtInPlace() {
  std::variant<int, dim3> block(std::in_place_index<1>, 8, 4);
  k<<<1, std::get<dim3>(block)>>>(); // launch: block=8x4
  block.emplace<int>(64);
  k<<<1, std::get<0>(block)>>>(); // launch: block=64
}
