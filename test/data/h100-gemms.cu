// Runs GEMMs and convolutions of CUTLASS's, and prints what the runtime holds of each launch.
//   nvcc -std=c++17 -gencode=arch=compute_90a,code=sm_90a --expt-relaxed-constexpr -DNDEBUG \
//     -I CUTLASS/include h100-gemms.cu -lcuda && ./a.out > h100-gemms.tsv
#include "../launchers/Inputs/hopper-gemms.h"
#include <cstdio>

constexpr int N = 512;
Half *data;
cudaStream_t stream;

template <class Operator> typename Operator::Arguments plain() {
  return {{N, N, N}, {data, N}, {data, N}, {data, N}, {data + N * N, N}, {1.f, 0.f}};
}
template <class Operator> typename Operator::Arguments universal() {
  return {gemm::GemmUniversalMode::kGemm, {N, N, N}, 1, {1.f, 0.f}, data, data, data, data + N * N,
          0, 0, 0, 0, N, N, N, N};
}
template <class Operator> typename Operator::Arguments batched() {
  auto *floats = reinterpret_cast<float *>(data);
  return {{N, N, N}, {floats, N}, 0, {floats, N}, 0, {floats, N}, 0, {floats + N * N, N}, 0, {1.f, 0.f}, 1};
}
template <class Operator> typename Operator::Arguments convolution() {
  cutlass::conv::Conv2dProblemSize size(1, 16, 16, 64, 64, 1, 1, 16, 16,
                                        cutlass::conv::Mode::kCrossCorrelation);
  Pixels image = Pixels::packed({1, 16, 16, 64}), filter = Pixels::packed({64, 1, 1, 64});
  return {size, {data, image}, {data, filter}, {data, image}, {data + N * N, image}, {1.f, 0.f}};
}
template <class Operator> typename Operator::Arguments hopper() {
  typename Operator::GemmKernel::StrideA rows{N, {}, 0};
  return {gemm::GemmUniversalMode::kGemm, {N, N, N, 1}, {data, rows, data, rows},
          {{1.f, 0.f}, data, rows, data + N * N, rows}};
}

// The launch is captured in a graph, whose node holds its sizes, and then run.
void finish(int line, cutlass::Status status) {
  cudaGraph_t graph;
  cudaGraphNode_t node;
  size_t nodes = 1;
  cudaGetLastError();
  cudaStreamEndCapture(stream, &graph);
  if (status != cutlass::Status::kSuccess) {
    printf("%d\trefused\t\t\t\n", line);
    return;
  }
  cudaGraphGetNodes(graph, &node, &nodes);
  cudaKernelNodeParams launch;
  cudaGraphKernelNodeGetParams(node, &launch);
  cudaFuncAttributes kernel;
  cudaFuncGetAttributes(&kernel, launch.func);
  cudaGraphExec_t runnable;
  bool ran = !cudaGraphInstantiate(&runnable, graph) && !cudaGraphLaunch(runnable, stream) &&
             !cudaStreamSynchronize(stream);
  printf("%d\t%s\t%u\t%u\t%d\n", line, ran ? "ran" : "failed",
         launch.blockDim.x * launch.blockDim.y * launch.blockDim.z, launch.sharedMemBytes,
         kernel.maxThreadsPerBlock);
}

#define RUN(arguments, ...)                                                                        \
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed);                                    \
  finish(__LINE__, __VA_ARGS__()(arguments<__VA_ARGS__>(), nullptr, stream))

int main() {
  cudaMalloc(&data, 16 * N * N);
  cudaMemset(data, 0, 16 * N * N);
  cudaStreamCreate(&stream);
  printf("line\tanswer\tblock\tshared\tmax_threads\n");
  RUN(plain, Plain<128, 3>);
  RUN(plain, Plain<128, 7, Columns>);
  RUN(plain, Plain<128, 8, Columns>);
  RUN(plain, Plain<256, 4>);
  RUN(plain, Plain<256, 5>);
  RUN(universal, Universal<256, 4>);
  RUN(universal, Universal<256, 6>);
  RUN(batched, Batched);
  RUN(convolution, Convolution<256, 4>);
  RUN(convolution, Convolution<256, 5>);
  RUN(hopper, Specialised<7>);
  RUN(hopper, Specialised<8>);
  RUN(hopper, Cooperative<4>);
  RUN(hopper, Cooperative<5>);
  RUN(hopper, Pingpong<8>);
  RUN(hopper, Pingpong<9>);
}
