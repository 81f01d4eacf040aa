// What depends on an unknown name is unknown. Each launch here would fail with the value that
// Clang falls back to, and the last shows that the file was read to its end.
// RUN: not %launchlint --arch=sm_80 %s | FileCheck %s --implicit-check-not='[launch-'
#include "generated/config.h"

__global__ void plain() {}

// clang-format off
enum Sizes { Configured = CONFIGURED_SIZE, Following, Written = 2048 };
enum Broken { Unparsed = 1 +* /, Next };
void enumerators() { plain<<<Configured, 32>>>(); plain<<<Following - 1, 32>>>(); plain<<<Unparsed, 32>>>(); }

struct Partly { char known; Unknown unknown; };
struct Child : Missing {};
struct Outer { Partly inner[2]; };
template <class T> constexpr int perBlock = 65536 / sizeof(T);
void sizeOfName() { plain<<<1, 65536 / sizeof(Unknown)>>>(); }
void sizeOfField() { plain<<<1, 65536 / sizeof(Partly)>>>(); }
void sizeOfBase() { plain<<<1, 65536 / sizeof(Child)>>>(); }
void sizeOfNested(Outer o) { plain<<<1, 65536 / sizeof(o)>>>(); }
void sizeOfArgument() { plain<<<1, perBlock<Partly>>>>(); }

#if TILE_WIDTH > 16
#define THREADS 256
constexpr int Chosen = 256;
#else
#define THREADS 4096
constexpr int Chosen = 4096;
#endif
#if THREADS > 1024
#define DERIVED 8192
#endif
void guessedMacro() { plain<<<1, THREADS>>>(); }
void guessedConstant() { plain<<<1, Chosen>>>(); }
void guessedInTurn() { plain<<<1, DERIVED>>>(); }

void typo() { int threads = 4096; plain<<<1, thread>>>(); }
void namesake() { int threads = 4096; plain<<<1, ext::threads>>>(); }
void unknownCall(int n) { int threads = 4096; threads = ext::pick<float>(n); plain<<<1, threads>>>(); }
void unknownWriter() { int threads = 4096; TUNE(threads); plain<<<1, threads>>>(); }
void lostWrite() { int threads = 4096; threads = 1 +* /; plain<<<1, threads>>>(); }
void lostGuard(int n) { if (n > 2048) return; if (n > 1024) return 1 +* /; plain<<<1, n>>>(); }
template <class T> void inTemplate() { int threads = 4096; tune(&threads); plain<<<1, threads>>>(); }
template void inTemplate<int>();

// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}2048{{.*}} [launch-block-size]
void last() { plain<<<1, Written>>>(); }
