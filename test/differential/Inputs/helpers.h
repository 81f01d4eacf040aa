// What the generated programs call. launchlint and the mock build both read it.
#pragma once
#include <algorithm>
#include <map>
#include <stdexcept>
#include <string>
#include <system_error>
#include <vector>

enum class Kind { Small, Big, Huge };
template <class T> struct Two { T x, y; };
template <class T> void put(T *to, T value) { *to = value; }

// Out of sight, and different from world to world. The key tells one call from another.
int setting(const char *key);
bool enabled(const char *key);
void mayThrow(const char *key);
void adjust(const char *key, int &value);
void remember(int *place);
void adjustRemembered(const char *key);
void prepare(const char *key, const void *kernel);

// Out of sight, and the same in every world.
bool allows(int size, int limit);
int budget(int limit);

// In sight, but hard to follow. A mock program links them, as they are slow to compile and to run
// without optimisation.
#ifdef MOCK_PROGRAM
long hidden(long value);
void hiddenPut(int *to, int value);
std::string whyNot(int size, int limit);
std::error_code errorOf(int size, int limit);
bool isListed(int size, int limit);
void throwIfAbove(int size, int limit);
#else
long hidden(long value) {
  std::multimap<int, long> values;
  values.emplace(0, value);
  return values.begin()->second;
}
void hiddenPut(int *to, int value) {
  std::multimap<int, int *> places;
  places.emplace(0, to);
  *places.begin()->second = value;
}
std::string whyNot(int size, int limit) {
  if (size > limit) return "too large";
  return "";
}
std::error_code errorOf(int size, int limit) {
  if (size > limit) return std::make_error_code(std::errc::invalid_argument);
  return {};
}
bool isListed(int size, int limit) {
  const std::vector<int> sizes{limit / 2, limit};
  return std::find(sizes.begin(), sizes.end(), size) != sizes.end();
}
void throwIfAbove(int size, int limit) {
  if (size > limit) throw std::runtime_error("too large");
}
#endif
