#include <cuda/launch>

__global__ void clear(float *values) { values[blockIdx.x * 256 + threadIdx.x] = 0; }

void run(cuda::stream_ref stream, float *values, int count) {
  cuda::launch(stream, cuda::distribute<256>(count), clear, values);
}
