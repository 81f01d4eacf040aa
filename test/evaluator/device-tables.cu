// Tables that hold the properties of each GPU.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_90
#include <cstdlib>
#include <vector>
__global__ void k() {}
void change(void *);
void poke();

struct Gpus {
  int count, allThreads, largest[2], withSpare[17];
  struct { int lanes, cc, rank, chosen; size_t memory; } each[16];
};
static Gpus ask() {
  Gpus all = {};
  if (cudaGetDeviceCount(&all.count) != cudaSuccess)
    return all;
  if (const char *wanted = getenv("GPUS"))
    all.count = atoi(wanted);
  for (int i = 0; i < all.count; ++i) {
    cudaDeviceProp p;
    cudaGetDeviceProperties(&p, i);
    all.each[i] = {p.warpSize, 10 * p.major + p.minor, i * p.warpSize, p.maxThreadsPerBlock, p.totalGlobalMem};
    if (getenv("SMALL"))
      all.each[i].chosen /= 8;
    all.withSpare[i] = p.warpSize;
    all.allThreads += p.maxThreadsPerBlock;
    all.largest[0] = p.maxThreadsPerBlock;
    all.largest[1] = p.warpSize;
  }
  all.withSpare[16] = 256;
  return all;
}
static const Gpus &gpus() { static Gpus all = ask(); return all; }

void anyGpu(int id) { k<<<1, 8 * gpus().each[id].lanes>>>(); } // launch: block=256
void tooMany(int id) { k<<<1, 64 * gpus().each[id].lanes>>>(); } // launch: block=2048
// expect: block-size error
void otherTarget(int id) { if (gpus().each[id].cc < 80) k<<<1, 2048>>>(); } // launch: unreached
void byPosition() { k<<<1, gpus().largest[1]>>>(); } // launch: block=32

void dependsOnCount() { k<<<1, gpus().allThreads>>>(); } // launch: block=?
void differsByGpu(int id) { k<<<1, gpus().each[id].rank>>>(); } // launch: block=?
void dependsOnEnvironment(int id) { k<<<1, gpus().each[id].chosen>>>(); } // launch: block=?
void slotOfNoGpu() { k<<<1, gpus().withSpare[16]>>>(); } // launch: block=256
void notInTheDatabase() { k<<<1, gpus().each[0].memory>>>(); } // launch: block=?

void copyIsChanged() {
  Gpus copy;
  change(&copy);
  copy = gpus();
  poke();
  k<<<1, copy.each[0].lanes>>>(); // launch: block=?
}

void inAVector(int id) {
  static const std::vector<int> limits = [] {
    int count, limit;
    cudaGetDeviceCount(&count);
    std::vector<int> all;
    for (int i = 0; i < count; ++i) {
      cudaDeviceGetAttribute(&limit, cudaDevAttrMaxThreadsPerBlock, i);
      all.push_back(limit);
    }
    return all;
  }();
  k<<<1, limits[id]>>>(); // launch: block=1024
}

struct Machine {
  int lanes[8];
  Machine() {
    int count;
    cudaGetDeviceCount(&count);
    for (int i = 0; i < count; ++i)
      cudaDeviceGetAttribute(&lanes[i], cudaDevAttrWarpSize, i);
  }
};
void byConstructor(int id) { static const Machine all; k<<<1, all.lanes[id]>>>(); }
// launch: block=32

static Gpus &editable() { static Gpus all = ask(); return all; }
void mayBeEdited(int id) { k<<<1, editable().each[id].lanes>>>(); } // launch: block=?
