// An input's value is certain only where the code lets it through for being that value.
// RUN: %expect %s
// arch: sm_90
__global__ void k() {}

void amongAlternatives(int threads) {
  if (threads == 256 || threads == 2048)
    k<<<1, threads>>>(); // expect: block-size error "2048"
}
void besideAnotherWay(int threads, int mode) {
  if (mode == 0 || threads == 2048)
    k<<<1, threads>>>(); // expect: block-size error "2048"
}
void chosenByTheSameTest(int kind, int mode) {
  if (mode == 0 || kind != 1)
    k<<<1, kind == 1 ? 2048 : 256>>>(); // expect: block-size error "2048"
}

void namedThoughOthersPass(int threads) {
  switch (threads) {
  case 2048:
    break;
  default:
    if (threads % 32 != 0)
      return;
  }
  k<<<1, threads>>>(); // expect: block-size error "2048"
}

void refusedOnOtherPaths(int threads, int mode) {
  if (mode != 0 && threads == 4096)
    return;
  k<<<1, threads>>>();
}

bool isLogged();
int work();
static int check(int rows, int entries) {
  if (rows == 0)
    return 0;
  if (entries == 0) {
    if (!isLogged())
      __builtin_abort();
    return 9;
  }
  return work();
}
void afterQuickReturn(int rows, int entries) {
  if (check(rows, entries) == 0)
    k<<<(entries + 255) / 256, 256>>>();
}
