// Globals that nothing can write, and static locals across calls.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_90
__global__ void k() {}
void poke(), keep(int *);

int exported = 2048;
void anyoneCanWrite() { k<<<1, exported>>>(); } // launch: block=?

static int tuned = 2048;
void tune() { tuned = 256; }
void writtenElsewhere() { k<<<1, tuned>>>(); } // launch: block=?

static int lent = 2048;
int *lend() { return &lent; }
void addressTaken() { k<<<1, lent>>>(); } // launch: block=?

static int table[2] = {2048, 2048};
void editTable() { for (int &n : table) n = 256; }
void tableIsWritten() { k<<<1, table[0]>>>(); } // launch: block=?

static int target = 2048;
static int &alias = target;
void editAlias() { alias = 256; }
void aliasIsWritten() { k<<<1, target>>>(); } // launch: block=?

static int byDefault = 2048;
static void shrink(int &n = byDefault) { n = 256; }
void editDefault() { shrink(); }
void defaultArgumentIsWritten() { k<<<1, byDefault>>>(); } // launch: block=?

static int viaStaticLocal = 2048;
void editStaticLocal() { static int &r = viaStaticLocal; r = 256; }
void staticReferenceIsWritten() { k<<<1, viaStaticLocal>>>(); } // launch: block=?

static int *const onHeap = new int(2048);
void editHeap() { *onHeap = 256; }
void pointeeIsWritten() { k<<<1, *onHeap>>>(); } // launch: block=?

static int *heapLocal() { static int *p = new int(2048); return p; }
void staticPointee() { *heapLocal() = 256; k<<<1, *heapLocal()>>>(); } // launch: block=256

static int &slot() { static int n = 2048; return n; }
void editSlot() { slot() = 256; k<<<1, slot()>>>(); } // launch: block=256

static int current;
static int snapshot() { static const int first = current; return first; }
void keepsFirstGlobal() { current = 256; snapshot(); current = 2048; k<<<1, snapshot()>>>(); }
// launch: block=? | block=256

void initialisedOnce() { static int n = 0; if (!n) n = 256; k<<<1, n>>>(); }
// launch: block=? | block=256

static int order;
void mayBeCalledBack() { order = 2048; poke(); k<<<1, order>>>(); } // launch: block=?
void callback() { order = 256; }

extern const int declaredOnly;
void noValue() { k<<<1, declaredOnly>>>(); } // launch: block=?

static int fixed = 2048;
void nothingWrites() { poke(); k<<<1, fixed>>>(); } // expect: block-size error
// launch: block=2048

namespace { dim3 fixedBlock(64, 32); }
void unnamedNamespace() { k<<<1, fixedBlock>>>(); } // expect: block-size error
// launch: block=64x32

const int sizes[] = {256, 2048};
void constantTable() { k<<<1, sizes[1]>>>(); } // expect: block-size error // launch: block=2048

static int plainTable[2][2] = {{32, 32}, {64, 32}};
void unwrittenTable() { k<<<1, dim3(plainTable[1][0], plainTable[1][1])>>>(); }
// launch: block=64x32
// expect: block-size error

int assigned;
void assignedFirst() { assigned = 2048; k<<<1, assigned>>>(); } // expect: block-size error
// launch: block=2048

dim3 setUp;
static void configure() { setUp = dim3(64, 32); }
void configuredFirst() { configure(); k<<<1, setUp>>>(); } // expect: block-size error
// launch: block=64x32

static int grows = 512;
void initialThenWritten() { grows *= 4; k<<<1, grows>>>(); } // expect: block-size error
// launch: block=? | block=2048

static int next() { static int n = 0; return n += 1024; }
void secondCall() { next(); k<<<1, next()>>>(); } // expect: block-size error
// launch: block=? | block=2048

void staticBlock() { static dim3 b(64, 32); k<<<1, b>>>(); } // expect: block-size error
// launch: block=64x32

thread_local const int perThread = 2048;
void threadLocal() { k<<<1, perThread>>>(); } // expect: block-size error // launch: block=2048

static int zeroed;
void neverSet() { k<<<1, zeroed>>>(); } // expect: zero-dimension error // launch: block=0

struct Settings { static inline int threads = 32; };
void staticMember() { Settings::threads = 2048; k<<<1, Settings::threads>>>(); }
// launch: block=2048
// expect: block-size error

static struct Lazy { mutable int n = 2048; void fit() const { n = 256; } } lazy;
void editMutable() { lazy.fit(); }
void mutableIsWritten() { k<<<1, lazy.n>>>(); } // launch: block=?
