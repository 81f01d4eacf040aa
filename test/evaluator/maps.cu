// Maps and sets.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_90
#include <cstdlib>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <unordered_set>
__global__ void k() {}
int pick();
void tune(std::map<int, int> &), look(const std::map<int, int> &), tune(int &);

enum class Level { Low, Middle, High };
struct Tile { int x, y; };
static const std::map<Level, Tile> Tiles{{Level::Low, {8, 8}}, {Level::Middle, {16, 16}}, {Level::High, {64, 32}}};
const std::unordered_map<std::string, int> Threads = {{"blur", 256}, {"sharpen", 2048}};

void byEnum() { const Tile &t = Tiles.at(Level::Middle); k<<<1, dim3(t.x, t.y)>>>(); }
// launch: block=16x16

void byInput(Level l) { auto t = Tiles.at(l); k<<<1, dim3(t.x, t.y)>>>(); }
// launch: block=8x8 | block=16x16 | block=64x32
// expect: block-size error

void byText() { k<<<1, Threads.at("blur")>>>(); } // launch: block=256

void byInputText(const std::string &name) { k<<<1, Threads.at(name)>>>(); }
// launch: block=256 | block=2048
// expect: block-size error

void byJoinedText() { std::string name = "sharp"; name += "e"; k<<<1, Threads.at(name + "n")>>>(); }
// launch: block=2048
// expect: block-size error

void byOpaqueKey() { std::map<int, int> m{{1, 256}, {2, 2048}}; k<<<1, m.at(pick())>>>(); }
// launch: block=256 | block=2048 undecided

void byPair() {
  static const std::map<std::pair<int, int>, int> m{{{8, 0}, 128}, {{8, 6}, 64}};
  k<<<1, m.at({8, 6})>>>(); // launch: block=64
}

void missingKeyThrows() { std::map<int, int> m{{1, 256}}; m.at(2); k<<<1, 2048>>>(); }
// launch: unreached

void missingKeyIsZero() { std::map<int, int> m{{1, 256}}; k<<<1, m[2]>>>(); }
// launch: block=0
// expect: zero-dimension error

void firstOfTwoStays() { std::map<int, int> m{{1, 256}, {1, 2048}}; k<<<m.size(), m[1]>>>(); }
// launch: grid=1 block=256

void found(int n) {
  std::unordered_map<int, int> m{{1, 128}, {2, 256}};
  auto it = m.find(n);
  k<<<1, it == m.end() ? 32 : it->second>>>(); // launch: block=32 | block=128 | block=256
}

void guardedByFind(const char *name) {
  std::unordered_map<std::string, int>::const_iterator it = Threads.find(name);
  if (it != Threads.end() && (*it).second <= 1024)
    k<<<1, it->second>>>(); // launch: block=256
}

void guardedBySet(int n) {
  static const std::set<int> Allowed{64, 2048};
  if (Allowed.count(n))
    k<<<1, n>>>(); // launch: block=64 | block=2048 // expect: block-size error "2048"
}

void notInSet() { std::unordered_set<std::string> s{"a"}; if (s.count("b")) k<<<1, 2048>>>(); }
// launch: unreached

void filled() {
  std::map<std::string, dim3> m;
  m["a"] = dim3(32, 4);
  m.insert({"a", dim3(2048)});
  m.emplace("b", 64);
  m.insert(std::make_pair("c", dim3(2048)));
  m.insert_or_assign("c", dim3(96));
  k<<<m.size(), m["a"]>>>(); // launch: grid=3 block=32x4
  k<<<m["new"], m["b"]>>>(); // launch: grid=1 block=64
  k<<<m.size(), m["c"]>>>(); // launch: grid=4 block=96
}

void nested() { std::map<int, std::map<int, int>> m; m[1][2] = 64; k<<<1, m[1][2]>>>(); }
// launch: block=64

void filledOnOnePath(bool c) {
  std::map<int, int> m;
  if (c)
    m[1] = 2048;
  m.emplace(1, 256);
  if (!c)
    k<<<1, m[1]>>>(); // launch: block=256
}

void writtenAtInput(int n) {
  std::map<int, int> m{{1, 2048}};
  m[n] = 256;
  if (n == 1)
    k<<<m.size(), m[1]>>>(); // launch: grid=1 block=256
}

void referenceOutlivesInsertion() {
  std::map<int, int> m{{5, 2048}};
  int &five = m[5];
  m[1] = 2048;
  five = 256;
  k<<<1, m[5]>>>(); // launch: block=256
}

void erased() { std::map<int, int> m{{1, 2048}}; m.erase(1); m.emplace(1, 64); k<<<m.size(), m[1]>>>(); }
// launch: grid=1 block=64

void erasedByIterator() { std::map<int, int> m{{1, 2048}}; m.erase(m.begin()); k<<<1, m[1]>>>(); }
// launch: block=? (really 0)

void cleared() { std::map<int, int> m{{1, 1}}; m.clear(); if (m.count(1)) k<<<1, 2048>>>(); }
// launch: unreached

void copied() { std::map<int, int> a{{1, 256}}, b; b = a; b[1] = 2048; k<<<1, a[1]>>>(); }
// launch: block=256

void movedFrom() { std::map<int, int> a{{1, 2048}}, b; b = std::move(a); k<<<1, a[1]>>>(); }
// launch: block=?

void handedOver() { std::map<int, int> m{{1, 2048}}; tune(m); k<<<1, m[1]>>>(); } // launch: block=?

void onlyShown() { std::map<int, int> m{{1, 256}}; look(m); k<<<1, m[1]>>>(); } // launch: block=256

void valueHandedOver() { std::map<int, int> m{{1, 2048}}; tune(m[1]); k<<<1, m[1]>>>(); }
// launch: block=?

void filledInLoop(int n) {
  std::map<int, int> m{{7, 2048}};
  for (int i = 0; i < n; ++i)
    m[i] = 256;
  if (n > 100)
    k<<<1, m[7]>>>(); // launch: block=? (really 256)
}

void inOrder() {
  std::map<std::string, int> m{{"b", 2}, {"c", 3}, {"a", 1}};
  int digits = 0;
  for (const auto &[name, digit] : m)
    digits = digits * 10 + digit;
  k<<<digits, 32>>>(); // launch: grid=123
}

void byIterators() {
  std::set<int> s{3, 1, 2};
  int digits = 0;
  for (auto it = s.begin(); it != s.end(); ++it)
    digits = digits * 10 + *it;
  k<<<digits, 32>>>(); // launch: grid=123
}

void inNoOrder() {
  int last = 0;
  for (const auto &[name, threads] : Threads)
    last = threads;
  k<<<1, last>>>(); // launch: block=?
}

void eachOfUnordered() { for (const auto &each : Threads) k<<<1, each.second>>>(); }
// launch: block=2048 | block=256 undecided
// expect: block-size error

void bounded(int n) {
  const std::map<int, int> m{{1000, 256}, {100, 64}};
  if (auto it = m.lower_bound(n); it != m.end())
    k<<<1, it->second>>>(); // launch: block=64 | block=256
}

void lastNotAbove() {
  const std::map<int, int> m{{70, 64}, {80, 128}, {90, 256}};
  auto end = m.end();
  k<<<(--end)->second, std::prev(m.upper_bound(86))->second>>>(); // launch: grid=256 block=128
}

static const std::map<int, int> &table() { static const std::map<int, int> m{{1, 64}}; return m; }
void fromFunction() { k<<<1, table().at(1)>>>(); } // launch: block=64

static std::map<int, int> OnlyRead{{1, 64}};
void notWritten() { k<<<1, OnlyRead.at(1)>>>(); } // launch: block=64

static std::map<int, int> Written{{1, 2048}};
void write() { Written.at(1) = 64; }
void written() { k<<<1, Written.at(1)>>>(); } // launch: block=?

void ownOrder() { std::map<int, int, std::greater<int>> m{{1, 2048}, {2, 64}}; k<<<1, m.begin()->second>>>(); }
// launch: block=? (really 64)

static std::map<int, int> Changing{{1, 2048}};
void notConstant() { k<<<1, Changing[1]>>>(); } // expect: block-size error
// launch: block=2048 | block=?

class Manager {
  std::map<std::string, int2> sizes;

public:
  Manager() { add("forces", 8, 2048); add("energy", 4, 256); }
  void add(const std::string &name, int blocks, int threads) { sizes[name] = {blocks, threads}; }
  int2 get(const std::string &name) const {
    if (sizes.find(name) == sizes.end())
      abort();
    return sizes.at(name);
  }
};
void managed() { Manager all; int2 p = all.get("energy"); k<<<p.x, p.y>>>(); }
// launch: grid=4 block=256
void managedElsewhere(const Manager &all) { k<<<1, all.get("forces").y>>>(); }
// launch: block=2048 | block=?
// expect: block-size error
