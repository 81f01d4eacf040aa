// `cudaGraphAddNode` is a launch if its node runs a kernel.
// REQUIRES: toolkit
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_90
// launched by: &work\)
__global__ void k(float *) {}

#if CUDART_VERSION < 13000
#define cudaGraphAddNode(node, graph, after, edges, count, parameters)                             \
  cudaGraphAddNode(node, graph, after, count, parameters)
#endif

void build(cudaGraph_t graph, cudaGraphNodeParams &given) {
  cudaGraphNode_t node;
  cudaGraphNodeParams fill = {};
  fill.type = cudaGraphNodeTypeMemset;
  fill.memset.width = 4096;
  cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &fill);
  cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &given);

  cudaGraphNodeParams work = {cudaGraphNodeTypeKernel};
  work.kernel.func = (void *)k;
  work.kernel.gridDim = dim3(4);
  work.kernel.blockDim = dim3(256);
  cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &work); // launch: block=256 shared=0 kernel=k
  work.kernel.blockDim.y = 8;
  cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &work); // launch: block=256x8
  // expect: block-size error "2048"
}
