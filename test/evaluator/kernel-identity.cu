// Which kernel is launched, and the attributes that each instantiation has.
// RUN: %expect %s
// RUN: %launch_values %s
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
// launch: kernel=narrow block=128 | kernel=wide block=512

void reassigned() { Kernel f = narrow; f = wide; f<<<1, 512>>>(); } // launch: kernel=wide block=512

void parallelTables(int i) {
  Kernel f[] = {narrow, wide};
  int n[] = {128, 512};
  f[i]<<<1, n[i]>>>(); // launch: kernel=narrow block=128 | kernel=wide block=512
}

void comparedKernels(bool c) { Kernel f = c ? narrow : wide; f<<<1, f == narrow ? 128 : 512>>>(); }
// launch: block=128 | block=512 undecided (really as in sizeFollowsKernel)

static void byIdentity(Kernel f) { if (f == wide) f<<<1, 512>>>(); else f<<<1, 128>>>(); }
// launch: unreached // launch: kernel=narrow block=128
void kernelDecides() { byIdentity(narrow); }

void unknownKernel(Kernel f) { f<<<1, 1024, 65536>>>(); }
// launch: kernel=f block=1024 shared=65536

void optedIn() {
  auto f = shared<0>;
  cudaFuncSetAttribute(f, OptIn, 65536);
  shared<0><<<1, 32, 65536>>>(); // launch: kernel=shared<0> block=32 shared=65536
}

void setUp() { cudaFuncSetAttribute((const void *)shared<1>, OptIn, 65536); }
void optedInElsewhere() { shared<1><<<1, 32, 65536>>>(); }
// launch: kernel=shared<1> block=32 shared=65536

void optedInOutOfSight() { prepare((const void *)shared<2>); shared<2><<<1, 32, 65536>>>(); }
// launch: kernel=shared<2> block=32 shared=65536

void optedInOnce() {
  static std::once_flag f;
  std::call_once(f, [] { cudaFuncSetAttribute(shared<3>, OptIn, 65536); });
  shared<3><<<1, 32, 65536>>>(); // launch: kernel=shared<3> block=32 shared=65536
}

void optedInByLoop() {
  for (Kernel f : {shared<4>, shared<5>})
    cudaFuncSetAttribute(f, OptIn, 65536);
  shared<5><<<1, 32, 65536>>>(); // launch: kernel=shared<5> block=32 shared=65536
}

static struct Registrar {
  Registrar() { cudaFuncSetAttribute(shared<6>, OptIn, 65536); }
} registrar;
void optedInAtStart() { shared<6><<<1, 32, 65536>>>(); }
// launch: kernel=shared<6> block=32 shared=65536

void raised() {
  cudaFuncSetAttribute(shared<8>, OptIn, 50000);
  cudaFuncSetAttribute(shared<8>, OptIn, 65536);
  shared<8><<<1, 32, 65536>>>(); // launch: kernel=shared<8> block=32 shared=65536
}

void raise();
void raisedByCallee() {
  cudaFuncSetAttribute(shared<9>, OptIn, 50000);
  raise();
  shared<9><<<1, 32, 65536>>>(); // launch: kernel=shared<9> block=32 shared=65536
}
void calledBack() { cudaFuncSetAttribute(shared<9>, OptIn, 65536); }

void variable() { auto f = sized<128>; f<<<1, 256>>>(); } // expect: exceeds-bounds error
// launch: kernel=sized<128> block=256

void reference() { auto &f = narrow; f<<<1, 256>>>(); } // expect: exceeds-bounds error
// launch: kernel=narrow block=256

void dereferenced() { Kernel f = &narrow; (*f)<<<1, 256>>>(); } // expect: exceeds-bounds error
// launch: kernel=narrow block=256

void ternary(bool c) { (c ? narrow : wide)<<<1, 256>>>(); } // expect: exceeds-bounds error
// launch: kernel=narrow block=256 | kernel=wide block=256

void erased() {
  const void *f = reinterpret_cast<const void *>(&narrow);
  cudaLaunchKernel(f, 1, 256, nullptr, 0, 0); // expect: exceeds-bounds error
  // launch: kernel=narrow block=256
}

void erasedAndBack() { void *f = (void *)narrow; ((Kernel)f)<<<1, 256>>>(); }
// launch: kernel=narrow block=256
// expect: exceeds-bounds error

void field() { struct { Kernel f; int n; } plan{narrow, 256}; plan.f<<<1, plan.n>>>(); }
// launch: kernel=narrow block=256
// expect: exceeds-bounds error

static const Kernel table[] = {wide, sized<64>};
void fromTable(int i) { table[i]<<<1, 256>>>(); } // expect: exceeds-bounds error
// launch: kernel=sized<64> block=256 | kernel=wide block=256

void fromArray() { std::array<Kernel, 2> all{wide, narrow}; for (auto f : all) f<<<1, 256>>>(); }
// launch: kernel=narrow block=256 | kernel=wide block=256
// expect: exceeds-bounds error

void fromVector() { std::vector<Kernel> all{wide, narrow}; all[1]<<<1, 256>>>(); }
// launch: kernel=narrow block=256
// expect: exceeds-bounds error

static Kernel choose(int n) { switch (n) { case 0: return wide; default: return narrow; } }
void returned() { choose(1)<<<1, 256>>>(); } // expect: exceeds-bounds error
// launch: kernel=narrow block=256

template <auto F> static void asArgument() { F<<<1, 256>>>(); } // expect: exceeds-bounds error
// launch: kernel=narrow block=256
void templateArgument() { asArgument<narrow>(); }

struct Traits { static constexpr auto kernel = sized<64>; };
void staticMember() { Traits::kernel<<<1, 256>>>(); } // expect: exceeds-bounds error
// launch: kernel=sized<64> block=256

__global__ void __launch_bounds__(512) twin(int) {}
__global__ void __launch_bounds__(128) twin(float) {}
void overloads() { twin<<<1, 256>>>(1); } // launch: kernel=twin block=256
void castOverload() { static_cast<void (*)(float)>(twin)<<<1, 256>>>(1); }
// launch: kernel=twin block=256
// expect: exceeds-bounds error

void otherInstantiation() {
  cudaFuncSetAttribute(shared<20>, OptIn, 65536);
  shared<21><<<1, 32, 65536>>>(); // expect: shared-memory error
  // launch: kernel=shared<21> block=32 shared=65536
}

void optInTooSmall() {
  cudaFuncSetAttribute(shared<22>, OptIn, 50000);
  shared<22><<<1, 32, 65536>>>(); // expect: shared-memory error
  // launch: kernel=shared<22> block=32 shared=65536
}

void lowered() {
  cudaFuncSetAttribute(shared<23>, OptIn, 65536);
  cudaFuncSetAttribute(shared<23>, OptIn, 1024);
  shared<23><<<1, 32, 2048>>>(); // expect: shared-memory error
  // launch: kernel=shared<23> block=32 shared=2048
}

void optInIsDead() {
  if (sizeof(int) == 1)
    cudaFuncSetAttribute(shared<24>, OptIn, 65536);
  shared<24><<<1, 32, 65536>>>(); // expect: shared-memory error
  // launch: kernel=shared<24> block=32 shared=65536
}

void onlyCarveout() {
  cudaFuncSetAttribute(shared<25>, cudaFuncAttributePreferredSharedMemoryCarveout, 100);
  shared<25><<<1, 32, 65536>>>(); // expect: shared-memory error
  // launch: kernel=shared<25> block=32 shared=65536
}

void onlyCacheConfig() {
  cudaFuncSetCacheConfig(shared<26>, cudaFuncCachePreferShared);
  shared<26><<<1, 32, 65536>>>(); // expect: shared-memory error
  // launch: kernel=shared<26> block=32 shared=65536
}

void onlyQueried() {
  cudaFuncAttributes a;
  cudaFuncGetAttributes(&a, shared<27>);
  shared<27><<<1, 32, 65536>>>(); // expect: shared-memory error
  // launch: kernel=shared<27> block=32 shared=65536
}
