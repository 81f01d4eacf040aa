// Loops over a program's options and over the items of an input, and the measures of an input.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_90
#include <cassert>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <getopt.h>
#include <string>
#include <vector>
__global__ void k() {}

void shortOption(int argc, char **argv) {
  int threads = 256;
  for (int c; (c = getopt(argc, argv, "t:v")) != -1;)
    if (c == 't')
      threads = atoi(optarg);
  assert(threads <= 2048);
  k<<<1, threads>>>(); // expect: block-size warning "optarg = 1025"
  // launch: overall block=0..2048
}

void optionWithinLimit(int argc, char **argv) {
  int threads = 256;
  for (int c; (c = getopt(argc, argv, "t:")) != -1;)
    if (c == 't')
      threads = atoi(optarg);
  assert(threads <= 1024);
  k<<<1, threads>>>(); // launch: overall block=0..1024
}

void optionNotListed(int argc, char **argv) {
  if (getopt(argc, argv, "az") == 'm')
    k<<<1, 2048>>>(); // launch: block=2048 undecided
}

void twoLongOptions(int argc, char **argv) {
  static option all[] = {{"wide", no_argument, nullptr, 'w'}, {"tall", no_argument, nullptr, 't'}, {}};
  int x = 16, y = 16, c;
  while ((c = getopt_long(argc, argv, "", all, nullptr)) != -1)
    switch (c) {
    case 'w': x = 64; break;
    case 't': y = 64; break;
    default: exit(1);
    }
  k<<<1, dim3(x, y)>>>(); // expect: block-size error "4096"
  // launch: overall block=?x?
}

void optionSetsFlag(int argc, char **argv) {
  int threads = 2048;
  option all[] = {{"small", no_argument, &threads, 64}, {}};
  if (getopt_long(argc, argv, "", all, nullptr) == 0)
    k<<<1, threads>>>(); // launch: block=? (really 64)
}

void byHand(int argc, char **argv) {
  int threads = 256;
  bool verbose = false;
  for (int i = 1; i < argc; ++i)
    if (!strcmp(argv[i], "-v"))
      verbose = true;
    else if (!strcmp(argv[i], "-t") && i + 1 < argc)
      threads = atoi(argv[++i]);
  assert(threads <= 2048);
  k<<<1, threads>>>(); // expect: block-size warning "argv[2] = 1025"
  // launch: overall block=0..2048
}

void byStrings(int argc, char **argv) {
  int threads = 256;
  for (int i = 1; i < argc; ++i) {
    std::string word = argv[i];
    if (word == "--threads")
      threads = std::stoi(argv[++i]);
    else
      exit(1);
  }
  assert(threads <= 2048);
  k<<<1, threads>>>(); // expect: block-size warning "argv[2] = 1025"
  // launch: overall block=0..2048
}

void withEqualsSign(int argc, char **argv) {
  int threads = 256, blocks = 1;
  for (int i = 1; i < argc; ++i)
    if (!strncmp(argv[i], "--blocks=", 9))
      blocks = atoi(argv[i] + 9);
    else if (!strncmp(argv[i], "--threads=", 10))
      threads = atoi(argv[i] + 10);
  assert(threads <= 2048);
  k<<<blocks, threads>>>(); // expect: block-size warning "argv[1] + 10 = 1025"
  // launch: overall block=0..2048
}

struct Item { int n; };
void checkedEach(std::vector<Item> &items) {
  for (auto &each : items) {
    assert(each.n <= 4096);
    k<<<1, each.n>>>(); // expect: block-size warning "n = 1025"
    // launch: overall block=0..4096
  }
}

void checkedBefore(const std::vector<Item> &items) {
  for (const Item &each : items)
    assert(each.n <= 1024);
  for (const Item &each : items)
    k<<<1, each.n>>>(); // launch: overall block=?
}

void clampedBefore(std::vector<Item> items) {
  for (Item &each : items)
    each.n = 256;
  for (const Item &each : items)
    k<<<1, each.n>>>(); // launch: overall block=?
}

void summed(const std::vector<Item> &items) {
  size_t bytes = 0;
  for (const Item &each : items) {
    assert(each.n <= 4096);
    bytes += each.n * sizeof(float);
  }
  k<<<1, 32, bytes>>>(); // expect: shared-memory warning "49156"
  // launch: overall shared=?
}

void sumOfNothing(const std::vector<Item> &items) {
  int blocks = 0;
  for (const Item &each : items)
    blocks += each.n;
  k<<<blocks, 32>>>(); // launch: overall grid=?
}

void summedFew(const std::vector<Item> &items) {
  assert(items.size() <= 3);
  size_t bytes = 0;
  for (size_t i = 0; i < items.size(); ++i) {
    assert(items[i].n <= 4096);
    bytes += items[i].n * sizeof(float);
  }
  k<<<1, 32, bytes>>>(); // launch: overall shared=0..49152
}

void aligned(const float *data) { k<<<1, uintptr_t(data) % 16 == 0 ? 2048 : 256>>>(); }
// launch: block=2048 | block=256
// expect: block-size error

struct Grid { long size(int axis) const, stride(int axis) const; int threads() const; };
void measured(const Grid &g) { if (g.stride(1) == 1 && g.size(0) <= 2048) k<<<1, g.size(0)>>>(); }
// launch: block=0..2048
// expect: block-size warning "g.size(0) = 1025"

void notAMeasure(const Grid &g) { if (g.threads() <= 2048) k<<<1, g.threads()>>>(); }
// launch: block=0..2048 undecided
