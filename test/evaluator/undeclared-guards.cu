// Macros and functions from a missing header guard a launch as their names say.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_86
#include <missing/errors.h>
__global__ void k() {}

#define AT_MOST_4096(n) if (n > 4096) return

namespace silent {
void endsLikeException(int n, Context c) { const int max_range = 1024; AT_MOST_4096(n); CHECK_OR_THROW(c, n <= max_range); k<<<1, n>>>(); }
// launch: block=0..4096 undecided
void abortIf(int n) { AT_MOST_4096(n); ABORT_IF(n > 1024, "wide"); k<<<1, n>>>(); }
// launch: block=0..4096 undecided
void throwIfNot(int n) { AT_MOST_4096(n); LIB_THROW_IF_NOT(n <= 1024); k<<<1, n>>>(); }
// launch: block=0..4096 undecided
void returnFalseIf(int n) { AT_MOST_4096(n); RETURN_FALSE_IF(n > 1024); k<<<1, n>>>(); }
// launch: block=0..4096 undecided
void unless(int n) { AT_MOST_4096(n); DIE_UNLESS(n <= 1024); k<<<1, n>>>(); }
// launch: block=0..4096 undecided
void assertFalse(int n) { AT_MOST_4096(n); ASSERT_FALSE(n > 1024); k<<<1, n>>>(); }
// launch: block=0..4096 undecided
template <int N> void fatalIf() { LOG_IF(FATAL, N > 1024) << "wide"; k<<<1, N>>>(); }
// launch: block=2048 undecided
template void fatalIf<2048>();

void complains(int n) { AT_MOST_4096(n); if (n > 1024) lib::stop("wide"); k<<<1, n>>>(); }
// launch: block=0..4096 undecided
void streams(int n) { AT_MOST_4096(n); if (n > 1024) LIB_ERR << "wide"; k<<<1, n>>>(); }
// launch: block=0..4096 undecided
void bare(int n) { AT_MOST_4096(n); if (n > 1024) { NOT_IMPLEMENTED; } k<<<1, n>>>(); }
// launch: block=0..4096 undecided
void method(int n, Errors *e) { AT_MOST_4096(n); if (n > 1024) e->all("wide"); k<<<1, n>>>(); }
// launch: block=0..4096 undecided
void requireBlockSize(int);
void validated(int n) { AT_MOST_4096(n); requireBlockSize(n); k<<<1, n>>>(); }
// launch: block=0..4096 undecided

void notImplemented(int n) { AT_MOST_4096(n); CHECK_NOT_IMPLEMENTED(n <= 1024); k<<<1, n>>>(); }
// launch: block=0..4096 undecided
void verified(int n) { AT_MOST_4096(n); RETURN_IF_NOT_VERIFIED(n <= 1024); k<<<1, n>>>(); }
// launch: block=0..4096 undecided
void described(int n) { AT_MOST_4096(n); if (n > 1024) error(describe(n)); k<<<1, n>>>(); }
// launch: block=? | block=0..1024 (really at most 4096)
void withStatus(int n) { AT_MOST_4096(n); CHECK(cudaGetLastError() == cudaSuccess && n <= 1024); k<<<1, n>>>(); }
// launch: block=0..1024
void withFloat(int n, float eps) {
  AT_MOST_4096(n);
  if (n > 1024 || eps <= 0)
    __builtin_abort();
  k<<<1, n>>>(); // launch: block=0..1024
}

// A guess from a name is no bound that the code admits.
void guessedBound(int n) { LIB_RETURN_IF(n > 2048, "n"); k<<<1, n>>>(); } // launch: block=?

void assigned() { int t = 0; ASSERT_OK_AND_ASSIGN(t, pick()); k<<<1, t>>>(); } // launch: block=?
void adjusted() { dim3 b(64, 64); checkAndAdjustBlock(b); k<<<1, b>>>(); } // launch: block=?x?x?
void fetched() { int t = 0; getLog2Size(t); k<<<1, t>>>(); } // launch: block=?

template <int N> void trait() { if (lib::fits<N>::value) k<<<1, N>>>(); }
// launch: block=2048 undecided
template <int N> void compileTime() { if constexpr (lib::Fits<N>::yes) k<<<1, N * 32>>>(); }
// launch: block=2048 undecided
void instantiate() { trait<2048>(); compileTime<64>(); }

void sections() {
  dim3 b;
  SECTION("wide") { b.x = 1024; }
  SECTION("tall") { b.y = 1024; }
  k<<<1, b>>>(); // launch: block=1 | block=1x1024 | block=1024 | block=1024x1024
}
} // namespace silent

namespace fires {
void afterContext(Context *c, int n) {
  OP_REQUIRES(c, n <= 2048, errors::Invalid("n"));
  k<<<1, n>>>(); // expect: block-size warning "n = 1025" // launch: block=0..2048
}
void returnIf(int n) {
  AT_MOST_4096(n);
  LIB_RETURN_IF(n > 2048, "n");
  k<<<1, n>>>(); // expect: block-size warning "n = 1025" // launch: block=0..4096
}
void onlyPrints(int n) {
  AT_MOST_4096(n);
  if (n > 1024)
    LOG(WARNING) << "wide";
  k<<<1, n>>>(); // expect: block-size warning "n = 1025" // launch: block=0..4096
}
void onlyTraces() {
  const bool verbose = true;
  if (verbose)
    dump("before");
  if (sizeof(int) == 4)
    dump("narrow");
  if (sizeof(int) < 8)
    lib::cout << "narrow";
  k<<<1, 2048>>>(); // expect: block-size error "2048" // launch: block=2048
}
void neitherStops(float *p) {
  CHECK_TENSOR(p, false);
  if (sizeof(int) < 8) {
    k<<<1, 32>>>(); // launch: block=32
    getLastError("k failed");
  }
  k<<<1, 2048>>>(); // expect: block-size error "2048" // launch: block=2048
}
void onlyRead(int n) {
  int threads = 2048;
  logger::info("{}", threads);
  k<<<GET_BLOCKS(n, threads), threads>>>(); // expect: block-size error "2048"
  // launch: grid=?x?x? block=2048
}
// None of these checks chooses a GPU.
void checksOfStatus(float *p) {
  CUDA_CHECK(cudaMemset(p, 0, 4));
  HANDLE_ERROR(libraryCall(p));
  LIB_CHECK(cudaFuncSetAttribute(k, cudaFuncAttributeMaxDynamicSharedMemorySize, 163840) == cudaSuccess);
  k<<<1, 128, 163840>>>(); // expect: shared-memory error "163840"
  // launch: block=128 shared=163840
}
} // namespace fires

namespace answers {
bool fits(int rows);
void reportProblem(const char *what);
static Status rowsFit(int rows) { if (rows > 65535) return tooMany(); return fine(); }
static cudaError_t codeFor(int rows) { return rows > 65535 ? cudaErrorInvalidValue : cudaSuccess; }
void declared(int rows) { ORT_ENFORCE(fits(rows)); k<<<dim3(1, rows), 32>>>(); }
// launch: block=32
void undeclared(int rows) { TORCH_CHECK(supports(rows), "rows"); k<<<dim3(1, rows), 32>>>(); }
// launch: block=32
void compares(View y) { TVM_FFI_ICHECK_LE(y.size(0), 65535) << "rows"; k<<<dim3(1, y.size(0)), 32>>>(); }
// launch: block=32
void status(Context *at, int rows) { OP_REQUIRES_OK(at, rowsFit(rows)); k<<<dim3(1, rows), 32>>>(); }
// launch: block=32
void code(int rows) { gpuErrchk(codeFor(rows)); k<<<dim3(1, rows), 32>>>(); }
// launch: block=32
void shape(View y) { CHECK_SHAPE(y, 8, 64); k<<<dim3(1, y.size(0)), 32>>>(); }
// launch: block=32
void handler(int rows) { if (rows > 65535) reportProblem("rows"); k<<<dim3(1, rows), 32>>>(); }
// launch: block=32

void notTheShape(View y) { CHECK_CONTIGUOUS(y); k<<<dim3(1, y.size(0)), 32>>>(); }
// expect: grid-size warning "65536" // launch: block=32
void otherAttributes(View x, View y) {
  CHECK_SAME_DEVICE(x, y);
  TVM_FFI_ICHECK_EQ(y.ndim(), 2);
  TVM_FFI_ICHECK(y.IsContiguous());
  TVM_FFI_ICHECK_EQ(y.dtype(), halves);
  k<<<dim3(1, y.size(0)), 32>>>(); // expect: grid-size warning "65536" // launch: block=32
}
void libraryStatus(const int rows) { CHECK(libraryCall(rows)); k<<<dim3(1, rows), 32>>>(); }
// expect: grid-size warning "65536" // launch: block=32
void newerGpu() { requireHopper(); cudaFuncSetAttribute(k, cudaFuncAttributeMaxDynamicSharedMemorySize, 200000); k<<<1, 32, 200000>>>(); }
// expect: shared-memory remark "other GPUs" // launch: block=32 shared=200000
} // namespace answers
