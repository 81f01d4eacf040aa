// Two questions about one object get answers that agree. Each silent case has a twin that fails.
// RUN: %expect %s
// arch: sm_90
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <optional>
#include <string>
#include <system_error>
#include <variant>
#include <vector>
__global__ void k() {}
__global__ void __launch_bounds__(256) narrow() {}
#define NARROW_IF(small, test) int threads = (small) ? 256 : 1024; if (test) narrow<<<1, threads>>>()

void text(const std::string &s) { NARROW_IF(s == "tiled", !(s != "tiled")); }
void textBad(const std::string &s) { NARROW_IF(s == "tiled", s == "max"); }
// expect: exceeds-bounds error "s = "
void length(const std::string &s) { NARROW_IF(!s.empty(), s.size() > 0); }
void lengthBad(const std::string &s) { NARROW_IF(s.empty(), s.size() > 0); } // expect: exceeds-bounds error
void letters(const char *s) { NARROW_IF(s[0] == 't', !strcmp(s, "tiled")); }
void number(const char *s) { NARROW_IF(strcmp(s, "0"), atoi(s) != 0); }
static void named(const char *name, int threads) {
  if (!strncmp(name, "tiled", 5))
    narrow<<<1, threads>>>(); // expect: exceeds-bounds error "512 threads"
}
void literals() { named("naive", 1024); named("tiled2", 512); }

enum class Type { F32, F64, Count };
void enums(Type t) { NARROW_IF(t == Type::F64, t != Type::F32); }
void enumsBad(Type t) { NARROW_IF(t == Type::F32, t != Type::F32); }
// expect: exceeds-bounds error "t = Type::F64"

void sizes(const std::vector<int> &v) { NARROW_IF(!v.empty(), v.size() > 0); }
void sizesBad(const std::vector<int> &v) { NARROW_IF(v.empty(), v.size() > 0); }
// expect: exceeds-bounds error "v.size() = 1"
void elements(const int *v, int i, int j) { NARROW_IF(v[i] > 4, i == j && v[j] > 4); }
void optionals(std::optional<int> o) { NARROW_IF(o, o != std::nullopt); }
void optionalsBad(std::optional<int> o) { NARROW_IF(!o, o.has_value()); } // expect: exceeds-bounds error
void pointers(const std::unique_ptr<int> &p) { NARROW_IF(p, p != nullptr); }
void pointersBad(const std::unique_ptr<int> &p) { NARROW_IF(!p, p.get()); }
// expect: exceeds-bounds error "p != nullptr"
using Either = std::variant<int, float>;
void variants(const Either &v) { NARROW_IF(!std::holds_alternative<int>(v), std::get_if<float>(&v)); }
void variantsBad(const Either &v) { NARROW_IF(v.index() == 0, std::get_if<float>(&v)); }
// expect: exceeds-bounds error

template <int Most> static std::string whyNot(int n) { return n > Most ? "too wide" : ""; }
template <int Most> static std::error_code codeOf(int n) {
  if (n > Most)
    return std::make_error_code(std::errc::invalid_argument);
  return {};
}
template <int Most> static std::optional<int> accepted(int n) {
  if (n > Most)
    return std::nullopt;
  return n;
}
void validators(int n) {
  if (n > 4096)
    return;
  if (whyNot<1024>(n).empty()) k<<<1, n>>>();
  if (whyNot<2048>(n).empty()) k<<<1, n>>>(); // expect: block-size warning "n = 1025"
  if (!codeOf<1024>(n)) k<<<1, n>>>();
  if (!codeOf<2048>(n)) k<<<1, n>>>(); // expect: block-size warning "n = 1025"
  if (auto threads = accepted<1024>(n)) k<<<1, *threads>>>();
  if (auto threads = accepted<2048>(n)) k<<<1, *threads>>>(); // expect: block-size warning "n = 1025"
}
void listed() {
  const std::vector<int> sizes{64, 512};
  for (int threads = 32; threads <= 2048; threads *= 2)
    if (std::find(sizes.begin(), sizes.end(), threads) != sizes.end()) {
      k<<<1, threads>>>();
      narrow<<<1, threads>>>(); // expect: exceeds-bounds error "512 threads"
    }
}

struct TooWide {};
static void demand(int n, int most) { if (n > most) throw TooWide(); }
void caught() {
  int threads = 2048;
  try { demand(threads, 1024); } catch (const TooWide &) { threads = 512; }
  k<<<1, threads>>>();
  narrow<<<1, threads>>>(); // expect: exceeds-bounds error "512 threads"
}
