// Templates that step through two sizes have one way to each pair, though many can be spelt.
// RUN: %launchlint --no-cache --stats --exit-zero --cuda-path=builtin --arch=sm_90 %s 2>&1 \
// RUN:   | FileCheck %s
// CHECK-DAG: {{^ +}}1 1 1 4 10792 {{.*}}two-way-dispatch.cu
// CHECK-DAG: block of 1152 threads
template <int Rows, int Columns> __global__ void tile() {}

constexpr int Most = 12;
template <int Rows, int Columns> void step(int rows, int columns) {
  if constexpr (Rows <= Most && Columns <= Most) {
    if (Rows == rows && Columns == columns)
      tile<Rows, Columns><<<1, Rows == Most && Columns == Most ? 1152 : 64>>>();
    else if (Rows < rows && Columns < columns)
      step<Rows + 1, Columns + 1>(rows, columns);
    else if (Rows < rows)
      step<Rows + 1, Columns>(rows, columns);
    else if (Columns < columns)
      step<Rows, Columns + 1>(rows, columns);
  }
}
void run(int rows, int columns) { step<1, 1>(rows, columns); }
