// Code that is too much to follow ends the search without a false finding, and what it cannot have
// touched is still judged.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_90
__global__ void k() {}
bool ask();

#define TEN(step, i) step(i##0) step(i##1) step(i##2) step(i##3) step(i##4) FIVE_MORE(step, i)
#define FIVE_MORE(step, i) step(i##5) step(i##6) step(i##7) step(i##8) step(i##9)
#define FIFTY(step, i) TEN(step, i##0) TEN(step, i##1) TEN(step, i##2) TWENTY_MORE(step, i)
#define TWENTY_MORE(step, i) TEN(step, i##3) TEN(step, i##4)
#define TWO_HUNDRED(step) FIFTY(step, 1) FIFTY(step, 2) FIFTY(step, 3) FIFTY(step, 4)

#define COUNT(i) if (flags[i]) ++count;
void independentBranches(const bool *flags) {
  int count = 1, untouched = 2048;
  TWO_HUNDRED(COUNT)
  k<<<count, 32, count * 128>>>(); // launch: overall grid=1..201 block=32 shared=128..25728
  k<<<1, untouched>>>(); // expect: block-size error // launch: block=2048
}

#define SHIFT(i) if (ask()) { x += 32; y -= 32; }
void branchesThatCancel() {
  int x = 256, y = 256;
  TWO_HUNDRED(SHIFT)
  k<<<1, x + y>>>(); // launch: block=0..6912 (really 512)
}

void billionSteps() {
  int n = 2048, untouched = 2048;
  for (long i = 0; i < 1000000000; ++i)
    if (i == 999999999)
      n = 256;
  k<<<1, n>>>(); // launch: block=? (really 256)
  k<<<1, untouched>>>(); // expect: block-size error // launch: block=2048
}

void billionLaunches() {
  for (int i = 0; i < 1000000000; ++i)
    k<<<i + 1, 32>>>(); // launch: overall grid=0..1000000000 block=32
}

static void descend(long depth, int &n) {
  if (depth == 1000000)
    n = 256;
  else
    descend(depth + 1, n);
}
void deepRecursion() {
  int n = 2048;
  descend(0, n);
  k<<<1, n>>>(); // launch: block=? (really 256)
}

static int branching(int n) { return ask() ? 32 : branching(n + 1) | branching(n + 2); }
void steeredByInputs() { k<<<1, branching(0)>>>(); } // launch: block=? | block=32

static int endless(int n) { return endless(n + 1) + endless(n + 2); }
void unboundedRecursion() { k<<<1, endless(0)>>>(); } // launch: block=?

void launchesForEver(int n) {
  k<<<n, 32>>>(); // launch: grid=? block=32
  launchesForEver(n + 1);
}

// Each loop's body would be run three times for each run of the one around it.
#define LOOP(i) for (int v##i = 0; v##i < n; ++v##i, sum += v##i)
void twentyLoopsDeep(int n) {
  const int untouched = 2048;
  int sum = 0, threads = 2048;
  TEN(LOOP, 1) TEN(LOOP, 2) threads = 256;
  k<<<1, threads>>>(); // launch: block=2048 | block=?
  k<<<1, untouched>>>(); // expect: block-size error // launch: block=2048
}

// Opaque alternatives are not kept apart for long, but what they may point to stays within reach.
int *elsewhere(int *);
#define REPOINT(i) if (ask()) pointer = elsewhere(&threads);
void manyOpaquePointers() {
  int threads = 2048, *pointer = elsewhere(&threads);
  FIFTY(REPOINT, 1)
  threads = 2048;
  *pointer = 256;
  k<<<1, threads>>>(); // launch: block=? (really 256)
}

// A long table is not followed, unless for the addresses in it.
struct Row { int size; int parts[2]; };
struct Link { int size; int *target; };
#define ROW(i) {2048, {i, 0}},
#define LINK(i) {i, &threads},
void longTables() {
  int threads = 2048, untouched = 2048;
  const Row rows[] = {TWO_HUNDRED(ROW) TWO_HUNDRED(ROW) {256, {0, 0}}};
  k<<<1, rows[400].size>>>(); // launch: block=? (really 256)
  const Link links[] = {TWO_HUNDRED(LINK) TWO_HUNDRED(LINK)};
  *links[7].target = 256;
  k<<<1, threads>>>(); // launch: block=? (really 256)
  k<<<1, untouched>>>(); // expect: block-size error // launch: block=2048
}

static int taken;
static int take() { return ++taken; }
#define TAKEN_ROW(i) {take(), {i, 0}},
#define TAKEN(i) ++count,
void longTablesWithEffects() {
  int count = 0;
  taken = 0;
  const Row rows[] = {TWO_HUNDRED(TAKEN_ROW) TWO_HUNDRED(TAKEN_ROW)};
  const int numbers[] = {TWO_HUNDRED(TAKEN) TWO_HUNDRED(TAKEN)};
  k<<<taken, count>>>(); // launch: grid=400 block=400 // expect: warp-multiple warning
}
