// The standard library runs the project's constructors and destructors, which its models do not.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_90
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>
__global__ void k() {}

struct Restore {
  int &place, old;
  Restore(int &place, int now) : place(place), old(place) { place = now; }
  ~Restore() { place = old; }
};

void madeUnique() {
  int n = 256;
  { auto guard = std::make_unique<Restore>(n, 2048); }
  k<<<1, n>>>(); // launch: block=?
}

void stillOwned() {
  int n = 256;
  auto guard = std::make_unique<Restore>(n, 2048);
  k<<<1, n>>>(); // expect: block-size error // launch: block=2048
}

void endsWithItsStatement() {
  int n = 256;
  if (Restore guard(n, 512); n > 0)
    n = 2048;
  k<<<1, n>>>(); // launch: block=?
}

void outlivesAnInnerBlock() {
  int n = 256;
  Restore guard(n, 512);
  { n = 2048; }
  k<<<1, n>>>(); // expect: block-size error // launch: block=2048
}

void madeAnewEachTime() {
  struct Tested : Restore {
    using Restore::Restore;
    explicit operator bool() const { return true; }
  };
  int n = 256, round = 0;
  while (Tested guard{n, n}) {
    if (++round == 2) {
      k<<<1, n>>>(); // launch: block=?
      break;
    }
    n = 2048;
  }
}

struct Probe {
  int *place = nullptr;
  ~Probe() { *place = 256; }
  int widen(int &n) { place = &n; return n = 2048; }
};
void givenAnAddressLater() {
  int n = 256;
  { Probe probe; probe.widen(n); }
  k<<<1, n>>>(); // launch: block=?
  int other = 256;
  { auto probe = std::make_unique<Probe>(); probe->widen(other); }
  k<<<1, other>>>(); // launch: block=?
}

static int widen(const Restore &guard) { return guard.place = 2048; }
void temporaries() {
  int a = 256, b = 256, c = 256;
  int seen = widen(Restore(a, 512));
  k<<<seen, a>>>(); // launch: block=?
  if (widen(Restore(b, 512)))
    k<<<1, b>>>(); // launch: block=?
  struct Holder { int seen; Holder(int &n) : seen(widen(Restore(n, 512))) {} } holder(c);
  k<<<1, c>>>(); // launch: block=?
}

void reset() {
  int n = 256;
  std::unique_ptr<Restore> guard(new Restore(n, 2048));
  guard.reset();
  k<<<1, n>>>(); // launch: block=?
}

void deleter() {
  int n = 2048;
  { std::shared_ptr<void> guard(nullptr, [&](void *) { n = 256; }); }
  k<<<1, n>>>(); // launch: block=?
}

void jumpedOut() {
  int n = 256;
  {
    Restore guard(n, 2048);
    goto out;
  }
out:
  k<<<1, n>>>(); // launch: block=?
}

static void lower(int **place) { **place = 256; }
void cleanedUp() {
  int n = 2048;
  { __attribute__((cleanup(lower))) int *guard = &n; }
  k<<<1, n>>>(); // launch: block=?
}

struct Clamped {
  int n;
  Clamped(int n) : n(n) {}
  Clamped(const Clamped &other) : n(other.n > 1024 ? 1024 : other.n) {}
};

void copies() {
  Clamped size(2048);
  std::vector<Clamped> all;
  all.push_back(size);
  k<<<1, all[0].n>>>(); // launch: block=?
  std::optional<Clamped> maybe(size);
  k<<<1, maybe->n>>>(); // launch: block=?
  [size] { k<<<1, size.n>>>(); }(); // launch: block=?
}

void capturedWithAnAddress() {
  int n = 2048;
  struct Job { int *out; Clamped size; } job{&n, 1};
  [job] { *job.out = 256; }();
  k<<<1, n>>>(); // launch: block=?
}

void onlyAssignedByOwnCode() {
  struct Size { int n; Size &operator=(const Size &other) { n = other.n; return *this; } } a{2048};
  Size b = a;
  k<<<1, b.n>>>(); // expect: block-size error // launch: block=2048
}

void plainCopy() {
  struct Plain { int n; } size{2048};
  std::vector<Plain> all;
  all.push_back(size);
  k<<<1, all[0].n>>>(); // expect: block-size error // launch: block=2048
}

void movedFrom() {
  auto one = std::make_unique<int>(1);
  std::vector<std::unique_ptr<int>> all;
  all.push_back(std::move(one));
  k<<<1, one ? 2048 : 256>>>(); // launch: block=2048 | block=256 undecided
}

int perBlock;
struct Lowers { Lowers() { perBlock = 256; } };
void filled() {
  perBlock = 2048;
  std::vector<Lowers> all(1);
  k<<<1, perBlock>>>(); // launch: block=?
}

struct Lower { void operator()() const { perBlock = 256; } };
static void lowerAll() { perBlock = 256; }
void calledBack(std::once_flag &once) {
  perBlock = 2048;
  std::call_once(once, Lower());
  k<<<1, perBlock>>>(); // launch: block=?
  perBlock = 2048;
  std::call_once(once, &lowerAll);
  k<<<1, perBlock>>>(); // launch: block=?
}

struct Tuned {
  int n = 2048;
  std::function<void()> tune;
  Tuned() { tune = [this] { n = 256; }; }
};
void capturesItself() {
  auto made = std::make_unique<Tuned>();
  made->tune();
  k<<<1, made->n>>>(); // launch: block=?
}

void pairOfReference() {
  int n = 2048;
  auto both = std::make_pair(std::ref(n), 1);
  both.first = 256;
  k<<<1, n>>>(); // launch: block=256
}

void swapped() {
  std::vector<int> small{256}, large{2048};
  int *first = small.data();
  std::swap(small, large);
  k<<<1, *first>>>(); // launch: block=?
}

struct Sizes { std::vector<int> all; };
void movedByAssignment() {
  Sizes a{{1, 2, 3}}, b;
  b = std::move(a);
  k<<<1, 1024 + a.all.size()>>>(); // launch: block=?
  k<<<1, 1024 + b.all.size()>>>(); // expect: block-size error // launch: block=1027
}
