// Which kernel is launched, and the attributes that each instantiation has.
// RUN: %expect %s
// arch: sm_90
#include <array>
#include <cuda.h>
#include <functional>
#include <map>
#include <mutex>
#include <vector>
__global__ void __launch_bounds__(128) narrow() {}
__global__ void __launch_bounds__(512) wide() {}
template <int N> __global__ void __launch_bounds__(N) sized() {}
template <int> __global__ void shared() {}
using Kernel = void (*)();
constexpr auto OptIn = cudaFuncAttributeMaxDynamicSharedMemorySize;
void prepare(const void *);

void sizeFollowsKernel(bool c) { (c ? narrow : wide)<<<1, c ? 128 : 512>>>(); }

void reassigned() { Kernel f = narrow; f = wide; f<<<1, 512>>>(); }

void parallelTables(int i) {
  Kernel f[] = {narrow, wide};
  int n[] = {128, 512};
  f[i]<<<1, n[i]>>>();
}

void comparedKernels(bool c) { Kernel f = c ? narrow : wide; f<<<1, f == narrow ? 128 : 512>>>(); }

static void byIdentity(Kernel f) { if (f == wide) f<<<1, 512>>>(); else f<<<1, 128>>>(); }
void kernelDecides() { byIdentity(narrow); }

void unknownKernel(Kernel f) { f<<<1, 1024, 65536>>>(); }

void optedIn() {
  auto f = shared<0>;
  cudaFuncSetAttribute(f, OptIn, 65536);
  shared<0><<<1, 32, 65536>>>();
}

void setUp() { cudaFuncSetAttribute((const void *)shared<1>, OptIn, 65536); }
void optedInElsewhere() { shared<1><<<1, 32, 65536>>>(); }

void optedInOutOfSight() { prepare((const void *)shared<2>); shared<2><<<1, 32, 65536>>>(); }

void optedInOnce() {
  static std::once_flag f;
  std::call_once(f, [] { cudaFuncSetAttribute(shared<3>, OptIn, 65536); });
  shared<3><<<1, 32, 65536>>>();
}

void optedInByLoop() {
  for (Kernel f : {shared<4>, shared<5>})
    cudaFuncSetAttribute(f, OptIn, 65536);
  shared<5><<<1, 32, 65536>>>();
}

static struct Registrar {
  Registrar() { cudaFuncSetAttribute(shared<6>, OptIn, 65536); }
} registrar;
void optedInAtStart() { shared<6><<<1, 32, 65536>>>(); }

void raised() {
  cudaFuncSetAttribute(shared<8>, OptIn, 50000);
  cudaFuncSetAttribute(shared<8>, OptIn, 65536);
  shared<8><<<1, 32, 65536>>>();
}

void raise();
void raisedByCallee() {
  cudaFuncSetAttribute(shared<9>, OptIn, 50000);
  raise();
  shared<9><<<1, 32, 65536>>>();
}
void calledBack() { cudaFuncSetAttribute(shared<9>, OptIn, 65536); }

void variable() { auto f = sized<128>; f<<<1, 256>>>(); } // expect: exceeds-bounds error

void reference() { auto &f = narrow; f<<<1, 256>>>(); } // expect: exceeds-bounds error

void dereferenced() { Kernel f = &narrow; (*f)<<<1, 256>>>(); } // expect: exceeds-bounds error

void ternary(bool c) { (c ? narrow : wide)<<<1, 256>>>(); } // expect: exceeds-bounds error

void erased() {
  const void *f = reinterpret_cast<const void *>(&narrow);
  cudaLaunchKernel(f, 1, 256, nullptr, 0, 0); // expect: exceeds-bounds error
}

void erasedAndBack() { void *f = (void *)narrow; ((Kernel)f)<<<1, 256>>>(); }
// expect: exceeds-bounds error

void field() { struct { Kernel f; int n; } plan{narrow, 256}; plan.f<<<1, plan.n>>>(); }
// expect: exceeds-bounds error

static const Kernel table[] = {wide, sized<64>};
void fromTable(int i) { table[i]<<<1, 256>>>(); } // expect: exceeds-bounds error

void fromArray() { std::array<Kernel, 2> all{wide, narrow}; for (auto f : all) f<<<1, 256>>>(); }
// expect: exceeds-bounds error

void fromVector() { std::vector<Kernel> all{wide, narrow}; all[1]<<<1, 256>>>(); }
// expect: exceeds-bounds error

static Kernel choose(int n) { switch (n) { case 0: return wide; default: return narrow; } }
void returned() { choose(1)<<<1, 256>>>(); } // expect: exceeds-bounds error

template <auto F> static void asArgument() { F<<<1, 256>>>(); } // expect: exceeds-bounds error
void templateArgument() { asArgument<narrow>(); }

struct Traits { static constexpr auto kernel = sized<64>; };
void staticMember() { Traits::kernel<<<1, 256>>>(); } // expect: exceeds-bounds error

__global__ void __launch_bounds__(512) twin(int) {}
__global__ void __launch_bounds__(128) twin(float) {}
void overloads() { twin<<<1, 256>>>(1); }
void castOverload() { static_cast<void (*)(float)>(twin)<<<1, 256>>>(1); }
// expect: exceeds-bounds error

void otherInstantiation() {
  cudaFuncSetAttribute(shared<20>, OptIn, 65536);
  shared<21><<<1, 32, 65536>>>(); // expect: shared-memory error
}

void optInTooSmall() {
  cudaFuncSetAttribute(shared<22>, OptIn, 50000);
  shared<22><<<1, 32, 65536>>>(); // expect: shared-memory error
}

void lowered() {
  cudaFuncSetAttribute(shared<23>, OptIn, 65536);
  cudaFuncSetAttribute(shared<23>, OptIn, 1024);
  shared<23><<<1, 32, 2048>>>(); // expect: shared-memory error
}

void optInIsDead() {
  if (sizeof(int) == 1)
    cudaFuncSetAttribute(shared<24>, OptIn, 65536);
  shared<24><<<1, 32, 65536>>>(); // expect: shared-memory error
}

void onlyCarveout() {
  cudaFuncSetAttribute(shared<25>, cudaFuncAttributePreferredSharedMemoryCarveout, 100);
  shared<25><<<1, 32, 65536>>>(); // expect: shared-memory error
}

void onlyCacheConfig() {
  cudaFuncSetCacheConfig(shared<26>, cudaFuncCachePreferShared);
  shared<26><<<1, 32, 65536>>>(); // expect: shared-memory error
}

void onlyQueried() {
  cudaFuncAttributes a;
  cudaFuncGetAttributes(&a, shared<27>);
  shared<27><<<1, 32, 65536>>>(); // expect: shared-memory error
}
