// RUN: %expect %s
// arch: sm_80
#include <cstring>
#include <new>
#include <type_traits>
#include <utility>

__global__ void k() {}
void change(void *);

struct Plan {
  int threads, rows;
  bool isWide;
};

template <class T> class Maybe {
public:
  Maybe() = default;
  Maybe(const T &given) : isSet(true) { new (&storage) T(given); }
  Maybe(const Maybe &other) : isSet(other.isSet) {
    if (isSet)
      new (&storage) T(*other);
  }
  explicit operator bool() const { return isSet; }
  T &operator*() { return *std::launder(reinterpret_cast<T *>(&storage)); }
  const T &operator*() const { return *std::launder(reinterpret_cast<const T *>(&storage)); }

private:
  bool isSet = false;
  typename std::aligned_storage<sizeof(T), alignof(T)>::type storage;
};

static Maybe<Plan> planFor(int rows) {
  if (rows < 1)
    return {};
  return Plan{2048, rows, false};
}

void readBack(int rows) {
  if (Maybe<Plan> plan = planFor(rows))
    k<<<1, (*plan).threads>>>(); // expect: block-size error "2048"
}

void writtenThrough(int rows) {
  if (Maybe<Plan> plan = planFor(rows)) {
    (*plan).threads = 256;
    Maybe<Plan> copy = plan;
    k<<<1, (*copy).threads>>>();
  }
}

void fieldRulesItOut(int rows) {
  if (Maybe<Plan> plan = planFor(rows); plan && (*plan).isWide)
    k<<<1, 2048>>>();
}

void numberInBytes() {
  alignas(int) char bytes[8];
  new (bytes) int(4096);
  k<<<1, *reinterpret_cast<int *>(bytes)>>>(); // expect: block-size error "4096"
}

void slots() {
  std::aligned_storage<sizeof(int), alignof(int)>::type each[2];
  new (&each[0]) int(256);
  new (&each[1]) int(4096);
  k<<<1, *reinterpret_cast<int *>(&each[0])>>>();
  k<<<1, *reinterpret_cast<int *>(&each[1])>>>(); // expect: block-size error "4096"
}

void overlapped() {
  alignas(Plan) char bytes[sizeof(Plan)];
  new (bytes) Plan{256, 2048, false};
  new (bytes + sizeof(int)) int(256);
  k<<<1, reinterpret_cast<Plan *>(bytes)->rows>>>();
}

struct Unmeasured {
  int threads;
  Missing other;
  Unmeasured(int given) : threads(given) {}
};

void sizeIsNotKnown() {
  struct { alignas(8) char bytes[64]; } storage;
  new (&storage) Unmeasured(2048);
  k<<<1, reinterpret_cast<Unmeasured *>(&storage)->threads>>>(); // expect: block-size error "2048"
}

void sameType() {
  int threads = 256;
  new (&threads) int(2048);
  k<<<1, threads>>>(); // expect: block-size error "2048"
}

void replacedByAnotherType() {
  alignas(Plan) char bytes[sizeof(Plan)];
  new (bytes) int(2048);
  new (bytes) Plan{256, 1, false};
  k<<<1, *reinterpret_cast<int *>(bytes)>>>();
}

void handedOut() {
  alignas(int) char bytes[4];
  new (bytes) int(2048);
  change(bytes);
  k<<<1, *reinterpret_cast<int *>(bytes)>>>();
}

void copiedOver() {
  alignas(int) char bytes[4];
  int fewer = 256;
  new (bytes) int(2048);
  std::memcpy(bytes, &fewer, sizeof fewer);
  k<<<1, *reinterpret_cast<int *>(bytes)>>>();
}

void byteIsWritten() {
  alignas(int) char bytes[4];
  new (bytes) int(2048);
  bytes[1] = 1;
  k<<<1, *reinterpret_cast<int *>(bytes)>>>();
}

void fieldOfStorageIsWritten() {
  struct alignas(int) { short low, high; } storage;
  new (&storage) int(2048);
  storage.low = 256;
  k<<<1, *reinterpret_cast<int *>(&storage)>>>();
}

struct Entry;
struct Registry {
  Entry *last;
};
struct Entry {
  int threads = 2048;
  Entry(Registry &all) { all.last = this; }
};

void constructorHandsOutItsAddress() {
  Registry all;
  alignas(Entry) char bytes[sizeof(Entry)];
  Entry *made = new (bytes) Entry(all);
  all.last->threads = 256;
  k<<<1, made->threads>>>();
}

struct Pointing {
  int *to;
};

void addressIsCopiedAsBytes() {
  int threads = 2048;
  alignas(Pointing) char bytes[sizeof(Pointing)], copy[sizeof(Pointing)];
  new (bytes) Pointing{&threads};
  std::memcpy(copy, bytes, sizeof bytes);
  *reinterpret_cast<Pointing *>(copy)->to = 256;
  k<<<1, threads>>>();
}

void addressIsReadAsAnotherMember() {
  int threads = 2048;
  union {
    Pointing one, other;
  } either;
  either.one = {&threads};
  *either.other.to = 256;
  k<<<1, threads>>>();
}

struct Callback {
  alignas(8) char bytes[16];
  void (*call)(void *);
  template <class F> Callback(F given) {
    new (bytes) F(given);
    call = [](void *held) { (*static_cast<F *>(held))(); };
  }
  Callback(const Callback &other) : call(other.call) { std::memcpy(bytes, other.bytes, 16); }
};

void lambdaIsCopiedAsBytes() {
  int threads = 2048;
  Callback first([&] { threads = 256; }), second(first);
  second.call(second.bytes);
  k<<<1, threads>>>();
}

// What is not followed still comes from an input, so a test of it can go either way.
struct Tracked {
  int rows, mode = 0;
  int *current = &rows;
  Tracked(int given) : rows(given) {}
};
static Tracked track(int rows) { return Tracked(rows); }
static Tracked trackAgain(const Plan &plan) { return track(plan.rows); }

void pointsIntoItself(const Plan &plan) {
  if (trackAgain(plan).rows > 3)
    k<<<1, 2048>>>(); // expect: block-size error "2048"
}

void fieldOfItIsFixed(const Plan &plan) {
  if (trackAgain(plan).mode > 3)
    k<<<1, 2048>>>();
}

void reinterpreted(Plan plan) {
  const short *halves = reinterpret_cast<const short *>(&plan);
  if (halves[2] > 3)
    k<<<1, 2048>>>(); // expect: block-size error "2048"
}

void reinterpretedConstant(int threads) {
  Plan plan{threads, 1, false};
  const short *halves = reinterpret_cast<const short *>(&plan);
  if (halves[2] > 3)
    k<<<1, 2048>>>();
}
