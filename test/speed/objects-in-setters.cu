// Each setter takes another object as an input, whose setters do too.
// RUN: %expect %s
// arch: sm_80
__global__ void k() {}

class Tensor {
  int rows, depth = 1;

public:
  explicit Tensor(int wanted) : rows(wanted < 2048 ? wanted : 2048) {}
  void likeOne(const Tensor &other) { depth = other.depth; }
  void likeTwo(const Tensor &a, const Tensor &b) { depth = a.depth + b.depth; }
  void likeThree(const Tensor &a, const Tensor &b, const Tensor &c) { depth = a.depth + b.depth + c.depth; }
  int size() const { return rows; }
};
void ofOwnClass(const Tensor &input) {
  k<<<1, input.size()>>>(); // expect: block-size warning "1025 threads"
}

struct Level0 { int depth; };
#define LEVEL(Name, Inner)                                                                        \
  class Name {                                                                                    \
    int rows;                                                                                     \
                                                                                                  \
  public:                                                                                         \
    int depth = 1;                                                                                \
    explicit Name(int wanted) : rows(wanted < 2048 ? wanted : 2048) {}                            \
    void set(const Inner &a, const Inner &b, const Inner &c) { depth = a.depth + b.depth + c.depth; } \
    void add(const Inner &a, const Inner &b, const Inner &c) { depth += a.depth + b.depth + c.depth; } \
    int size() const { return rows; }                                                             \
  };
LEVEL(Level1, Level0) LEVEL(Level2, Level1) LEVEL(Level3, Level2) LEVEL(Level4, Level3)
LEVEL(Level5, Level4) LEVEL(Level6, Level5) LEVEL(Level7, Level6) LEVEL(Level8, Level7)
LEVEL(Level9, Level8) LEVEL(Level10, Level9) LEVEL(Level11, Level10) LEVEL(Level12, Level11)
void ofOtherClasses(const Level12 &input) {
  k<<<1, input.size()>>>(); // expect: block-size warning "1025 threads"
}
