// A loop that can give no size is not followed far. Those that look like one still are.
// RUN: %expect %s
// RUN: %launch_values %s
// RUN: %launchlint --arch=sm_90 --stats --no-cache --exit-zero %s 2>&1 | FileCheck %s
// arch: sm_90
// The steps, of which the first two functions would take over 18,000:
// CHECK: {{^ +1 +1 +1 +[0-9]+ +[0-9]?[0-9][0-9][0-9] .* total$}}
__global__ void k() {}
void log(int);

void sumsData(const float *data, float *sum) {
  int i;
  for (i = 0; i < 1000; i++)
    *sum += data[i];
  k<<<1, 256>>>(); // launch: block=256
}

void skipsDashes(const char *word) {
  int start = 0;
  while (word[start] == '-')
    start++;
  k<<<1, 256>>>(); // launch: block=256
}

void doublesOuterVariable() {
  int threads;
  for (threads = 1; threads < 2048; threads *= 2)
    log(threads);
  k<<<1, threads>>>(); // expect: block-size error // launch: block=2048
}
