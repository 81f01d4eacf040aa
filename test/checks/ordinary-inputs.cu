// RUN: %expect %s
// arch: sm_80
#include <algorithm>
#include <cstdlib>
#include <cuda_runtime.h>
#include <vector>

__global__ void work() {}
__global__ void other() {}
struct Shape {
  int batch, numHeads;
};

namespace fires {
void batchNamedLikeGrid(int batch) {
  const int blocks_z = batch;
  work<<<dim3(1, 1, blocks_z), 64>>>(); // expect: grid-size warning "batch = 65536"
}
void productNamedLikeFactor(int batch, int heads) {
  const int batch_heads = batch * heads;
  work<<<dim3(1, batch_heads), 64>>>(); // expect: grid-size warning
}
void batchInY(int batch) {
  work<<<dim3(4, batch), 64>>>();
  // expect: grid-size warning "batch = 65536 in 'batchInY'" "under 'inputs'"
}
void eightRowsPerBlock(int rows) {
  work<<<dim3(4, (rows + 7) / 8), dim3(32, 8)>>>(); // expect: grid-size warning "rows = 524281"
}
void headsStayFew(const Shape &shape) {
  work<<<dim3(1, 1, shape.batch * shape.numHeads), 64>>>();
  // expect: grid-size warning "shape.batch = 1024" "shape.numHeads = 64"
}
void rowInShared(int width) {
  work<<<1, 64, width * sizeof(double)>>>(); // expect: shared-memory warning "width = 6145"
}
void clampIsUndone(int length) {
  work<<<1, dim3(std::min(length, 512), (512 + length - 1) / length, 2)>>>();
  // expect: block-size warning "length = 3" "1026 threads"
}
void halvedAfterRounding(int length) {
  work<<<(length + 127) / 128 / 2, 128>>>(); // expect: zero-dimension warning "length = 32"
}
void noRowFits(int width) {
  work<<<1, dim3(1, 1024 / width)>>>(); // expect: zero-dimension warning "width = 1025"
}
void afterOccupancyQuery(int rows) {
  int resident = 0;
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, work, 512, 0);
  if (resident > 0)
    work<<<dim3(1, rows), 512>>>(); // expect: grid-size warning "rows = 65536"
}
int computeCapability();
void onlyOnOldGpus(int rows) {
  if (computeCapability() < 70)
    work<<<dim3(1, rows), 64>>>(); // expect: grid-size remark "other GPUs"
}
int currentDevice();
void onAnyDevice(int rows) {
  if (currentDevice() >= 0)
    work<<<dim3(1, rows), 64>>>(); // expect: grid-size warning "assuming"
}
void oneCause(int rows, bool first) {
  dim3 grid(1, rows);
  if (first)
    work<<<grid, 64>>>(); // expect: grid-size warning "fails in the same way"
  else
    other<<<grid, 64>>>(); // expect: grid-size
}
} // namespace fires

namespace silent {
void rowsAsDivisor(int n, int rows) {
  const int rows_per_block = rows;
  work<<<dim3(1, (n + rows_per_block - 1) / rows_per_block), 64>>>();
}
void rowsAsTile(int rows) {
  const int tile_rows = rows;
  work<<<1, 64, tile_rows * 128>>>();
}
void productOfNoBatch(int rows, int columns) {
  const int filter_size = rows * columns;
  work<<<dim3(1, filter_size), 64>>>();
}
void remote(int rows) { work<<<dim3(4, (rows + 15) / 16), dim3(16, 16)>>>(); }
void heads(int numHeads) { work<<<dim3(4, numHeads), 64>>>(); }
void channels(int channels) { work<<<dim3(4, channels), 64, channels * 4>>>(); }
void elements(int itemsize, int elemSize) {
  work<<<4, 256, 256 * itemsize>>>();
  work<<<4, 256, 256 * elemSize>>>();
}
void productIsTested(int batch, int rows) {
  if (long(batch) * rows <= 65535)
    work<<<dim3(4, rows), 64>>>();
}
void callersLimit(int width, size_t room) {
  size_t bytes = width * 32;
  if (bytes <= room)
    work<<<4, 64, bytes>>>();
}
void eachIsTested(const std::vector<int> &shape) {
  for (int side : shape)
    if (side > 65535)
      return;
  work<<<dim3(4, shape[0]), 64>>>();
}
void namedLater(int count) {
  const int heads = count;
  work<<<dim3(4, heads), 64>>>();
}
void image(int height) { work<<<dim3(4, (height + 3) / 4), dim3(32, 4)>>>(); }
void callersGrid(dim3 shape, int smemBytes) { work<<<shape, 64, smemBytes>>>(); }
void callersTile(int rows, int rowsPerBlock) {
  work<<<dim3(1, (rows + rowsPerBlock - 1) / rowsPerBlock), 64>>>();
}
void callersLimit(int rows, int limit) {
  if (rows < limit)
    work<<<dim3(1, rows), 64>>>();
}
void callersBlock(int n) { work<<<1, n>>>(); }
void wideRow(int width) { work<<<1, 64, width * sizeof(float)>>>(); }
void multiplesOnly(int n) { work<<<n / 256, 256>>>(); }
void clamped(int rows) { work<<<dim3(1, std::min(rows, 65535)), 64>>>(); }
void commandLine(char **argv) { work<<<dim3(1, atoi(argv[1])), 64>>>(); }
void environment() { work<<<dim3(1, atoi(getenv("ROWS"))), 64>>>(); }
} // namespace silent
