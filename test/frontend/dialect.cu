// Syntax that nvcc accepts and Clang's own CUDA mode does not, or reads differently.
// RUN: not %launchlint --arch=sm_90 %s | FileCheck %s --implicit-check-not='[launch-'
__global__ void plain() {}
template <int A, int B> __global__ void pair() {}
template <int A, int B> constexpr int product = A * B;
template <int N> constexpr int same = N;
struct Table {
  void (*kernel)();
};
namespace outer::inner {
__global__ void nested() {}
} // namespace outer::inner

// clang-format off
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}1025{{.*}} [launch-block-size]
void spaced() { plain << < 1, 1025 >> > (); }
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}1056{{.*}} [launch-block-size]
void braced() { plain<<<1, {32, 33}>>>(); }
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}1088{{.*}} [launch-block-size]
void templateComma() { plain<<<product<1, 2>, product<2, 544>>>>(); }
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}1120{{.*}} [launch-block-size]
void joinedAngles() { plain<<<1, same<same<1120> >>>>(); }
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}1152{{.*}} [launch-block-size]
void comparisons(int n) { plain<<<n < 3 ? 1 : 2, 2 > 1 ? 1152 : 1>>>(); }
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}1184{{.*}} [launch-block-size]
void shifts() { plain<<<1 << 2, 4736 >> 2>>>(); }
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}1216{{.*}} [launch-block-size]
void qualified(bool b) { if (b) ::outer::inner::nested<<<1, 1216>>>(); }
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}1248{{.*}} [launch-block-size]
void throughPointer(bool b, Table *t) { if (b) (*t->kernel)<<<1, 1248>>>(); }
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}1280{{.*}} [launch-block-size]
void templated() { pair<1, same<2>><<<1, 1280>>>(); }
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}1312{{.*}} [launch-block-size]
__global__ void parent() { plain<<<1, 1312>>>(); }

// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}1344{{.*}} [launch-block-size]
template <int... Sizes> void each() { (plain<<<1, Sizes>>>(), ...); }
void folded() { each<64, 1344>(); }

#define OPEN <<<
#define LAUNCH(kernel, threads) kernel OPEN 1, threads >>> ()
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}1376{{.*}} [launch-block-size]
void inMacro() { LAUNCH(plain, 1376); }

__launch_bounds__(product<2, 32>) __global__ void first() {}
void __global__ __launch_bounds__(64) second() {}
extern "C" __global__ void third() __launch_bounds__(64);
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}96{{.*}} [launch-exceeds-bounds]
void boundsFirst() { first<<<1, 96>>>(); }
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}128{{.*}} [launch-exceeds-bounds]
void boundsBetween() { second<<<1, 128>>>(); }
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}160{{.*}} [launch-exceeds-bounds]
void boundsLast() { third<<<1, 160>>>(); }

template <class F> __global__ void apply(F) {}
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}1408{{.*}} [launch-block-size]
void withLambda() { apply<<<1, 1408>>>([=] __host__ __device__(int i) { return i; }); }

__global__ void assembly(long address) {
  int threads = 4096;
  asm volatile("ld.u32 %0, [%1];" : "=r"(threads) : "l"(address) : "memory");
  plain<<<1, threads>>>();
}

struct Stream {};
template <class T> Stream &operator<<(Stream &s, T) { return s; }
template Stream &operator<<<int>(Stream &, int);

#if 0
void inactive() { plain<<<1, 4096>>>(); }
#endif

// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}32767{{.*}} [launch-block-size]
void withoutIncludes() { plain<<<1, std::min<int>(1 << 20, std::numeric_limits<short>::max())>>>(); }
