// The integer fields of a struct argument are followed into the kernel.
// RUN: %expect %s
// arch: sm_90
struct Span {
  float *data;
  int size, staged;
};

__global__ void fill(int value, Span span) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < span.size)
    span.data[i] = value;
}
void roundsDown(Span span) {
  fill<<<span.size / 64, 64>>>(0, span); // expect: grid-coverage warning "only 64 of the 65"
}
void roundsUp(Span span) { fill<<<(span.size + 63) / 64, 64>>>(0, span); }
void otherField(Span span) { fill<<<span.staged / 64, 64>>>(0, span); }

__global__ void stage(Span span) {
  extern __shared__ float tile[];
  if (threadIdx.x < span.staged)
    tile[threadIdx.x] = *span.data;
}
void stagesNothing(float *x) { stage<<<8, 128>>>(Span{x, 1024, 0}); }
void stagesWithoutRoom(float *x) {
  stage<<<8, 128>>>(Span{x, 1024, 128}); // expect: shared-memory-too-small warning "0 bytes"
}
