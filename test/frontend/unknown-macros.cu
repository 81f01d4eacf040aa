// Macros and templates from a missing header cost neither a launch nor the statement after them.
// RUN: %expect %s
// arch: sm_80
#include <missing/common.h>
#include <torch/extension.h>

__global__ void k() {}

void assignmentAfterBareMacro() {
  int threads = 2048;
  Py_BEGIN_ALLOW_THREADS
  threads = 256;
  k<<<1, threads>>>();
}
void launchAfterBareMacro() {
  DECLARE_LOCALS
  k<<<1, 2048>>>(); // expect: block-size error
}

Algo::result_type Algo::run() const {
  k<<<1, 2048>>>(); // expect: block-size error
}

template <template <class> class Filter, class T> struct Dispatch {
  static constexpr int Threads = 256;
};
template <> struct Dispatch<LinearFilter, float> {
  static constexpr int Threads = 2048;
  static void call() {
    k<<<1, Threads>>>(); // expect: block-size error
  }
};
void otherFilter() { k<<<1, Dispatch<PointFilter, float>::Threads>>>(); }

__global__ void __launch_bounds__(128) small(torch::PackedTensorAccessor32<float, 1>, int) {}
void missingMemberTemplate(at::Tensor x) {
  small<<<1, 256>>>(x.packed_accessor32<float, 1>(), 0); // expect: exceeds-bounds error
}
void twoElements(Tuple t) {
  if (t.element<0>() != t.element<1>())
    k<<<1, 2048>>>(); // expect: block-size error
}

__global__ void looped(float *x, int n) {
  extern __shared__ float tile[];
  LIB_1D_KERNEL_LOOP(i, n) { tile[threadIdx.x] = x[i]; }
}
__global__ void leavesByMacro(float *x) {
  __shared__ float tile[32];
  RETURN_IF_NOT_FIRST_WARP();
  tile[threadIdx.x] = *x, *x = tile[3];
}
__global__ void leavesByAssembly(float *x) {
  __shared__ float tile[32];
  if (threadIdx.x >= 32)
    asm volatile("exit;");
  tile[threadIdx.x] = *x, *x = tile[3];
}
void insideKernels(float *x) {
  looped<<<8, 256>>>(x, 2048); // expect: shared-memory-too-small warning
  leavesByMacro<<<8, 256>>>(x);
  leavesByAssembly<<<8, 256>>>(x);
}

void blocks(int n) {
  API_BEGIN { k<<<1, 2048>>>(); } // expect: block-size error
  IF_ROOT(n) { work(); } else { work(); }
  LIB_TRY { work(); } catch (...) { work(); }
  try { work(); } CATCH_ALL { work(); }
  try { work(); } CATCH_STD(n, 0);
  k<<<1, 2048>>>(); // expect: block-size error
}
void hiddenCases() {
  int threads = 2048;
  switch (2) {
  case 1:
    break;
    SET_CASE(2, 256);
  default:
    threads = 4096;
  }
  k<<<1, threads>>>();
}
void suffix() {
  int threads = 2048 DIVIDED_BY_EIGHT;
  k<<<1, threads>>>();
}
void outParameter() {
  int threads = 0;
  if (getBlockSize(threads) == 0)
    k<<<1, threads>>>();
}

struct LIB_PACKED Before { char c; double d; };
struct After { char c; double d; } LIB_PACKED;
struct LIB_EXPORT Plain { char c; double d; };
void layouts() {
  k<<<1, 32, 4096 * sizeof(Before)>>>();
  k<<<1, 32, 4096 * sizeof(After)>>>();
  k<<<1, 32, 4096 * sizeof(Plain)>>>(); // expect: shared-memory error "65536"
}

template <DeviceKind Device, class T> struct Util {
  static void run();
};
template <DeviceKind Device, class T> void Util<Device, T>::run() {
  k<<<1, 2048>>>(); // expect: block-size error
}
template <class T> struct Util<DeviceKind::Gpu, T> {
  static void run();
};
template <class T> void Util<DeviceKind::Gpu, T>::run() {
  k<<<1, 2048>>>(); // expect: block-size error
}

namespace options {
struct Described {
  int depth = 0;
  DESCRIBE(Described) {
    DESCRIBE_FIELD(depth).set_default(6);
    DESCRIBE_FIELD(depth).describe("of a tree");
  }
  static constexpr int Wide = 1056;
};
constexpr int Wider = 1088;
} // namespace options
void afterBlockInClass() {
  k<<<1, options::Described::Wide>>>(); // expect: block-size error "1056"
  k<<<1, options::Wider>>>();           // expect: block-size error "1088"
}

struct Constructed {
  int threads = 2048;
  CONSTRUCTOR(Constructed, int wanted = 256) { threads = wanted; }
};
struct RGB {
  int threads;
  RGB(int wanted) { threads = wanted; }
};
void blockInClassMayConstruct() {
  Constructed plan, listed{};
  k<<<1, plan.threads>>>();
  k<<<1, listed.threads>>>();
  k<<<1, RGB(1120).threads>>>(); // expect: block-size error "1120"
}

constexpr int width = 4096;
struct Launcher {
  METHOD(run, int width) { k<<<1, width>>>(); }
  METHOD(rerun, int, width) { k<<<1, width>>>(); }
};
FUNCTION(start, int width) { k<<<1, width>>>(); }
struct Serialised {
  int threads;
  Serialised(int wanted) : threads(wanted) {}
  SERIALISE(archive) { archive & threads; }
};
void blockBesideConstructor() {
  k<<<1, 8192 / sizeof(Serialised)>>>();
  k<<<1, Serialised(1152).threads>>>(); // expect: block-size error "1152"
}
