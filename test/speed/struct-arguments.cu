// A kernel's instantiation is told the fields of its struct before it has a body.
// RUN: %expect %s
// RUN: %expect %s --no-shortcuts
// arch: sm_80
template <class T> struct Rows {
  T *data;
  int columns;
};

template <class T> __global__ void sum(Rows<T> rows) {
  T total = rows.data[threadIdx.x];
  for (int lanes = 16; lanes > 0; lanes /= 2)
    total += __shfl_xor_sync(0xffffffff, total, lanes);
  rows.data[threadIdx.x] = total;
}
void run(Rows<float> rows) {
  if (rows.columns > 0 && rows.columns <= 1024)
    sum<float><<<1, rows.columns>>>(rows); // expect: warp-multiple warning "rows.columns = 48"
}
