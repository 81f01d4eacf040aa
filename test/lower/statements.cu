// What each kind of statement becomes, and that only what is run is lowered.
// RUN: %launchlint --dump-ir --arch=sm_90 --cuda-path=builtin %s | FileCheck %s --implicit-check-not=12345
// RUN: not %launchlint --dump-ir --dump-facts %s 2>&1 | grep "not both"
__global__ void k();
int neverRun() { return 12345; }

// CHECK-LABEL: function:control (
void control(int n) {
  k<<<1, 32>>>();
  // CHECK: (Name name="k"
  switch (n) {
  case 1 ... 3:
    break;
  default:
    goto done;
  }
  // CHECK-NEXT: (Switch [~ ~
  // CHECK:        (Block [
  // CHECK-NEXT:     (Label value=1 [
  // CHECK-NEXT:       (Break)
  // CHECK-NEXT:     (Label value=2 [
  // CHECK-NEXT:       (Goto value=3)
  // CHECK-NEXT:   (Case value=1
  // CHECK-NEXT:     (Integer value=1
  // CHECK-NEXT:     (Integer value=3
  // CHECK-NEXT:   (Case value=2
again:
  do
    continue;
  while (false);
  // CHECK-NEXT: (Label value=4 isJumpedBackTo [
  // CHECK-NEXT:   (Loop runsFirst [~ ~
  // CHECK-NEXT:     (Integer type=type:bool isLiteral) ~
  // CHECK-NEXT:     (Continue)
  if (false) {
    neverRun();
    goto again;
  }
  // CHECK-NEXT: (If [~ ~
  // CHECK:        (Call name="neverRun"
  // CHECK:        (Goto value=4)
done:
  try {
    throw 1;
  } catch (const long &) {
  }
  // CHECK-NEXT: (Label value=3 [
  // CHECK-NEXT:   (Try [
  // CHECK:          (Catch type=type:long
}

// CHECK-LABEL: function:broken (
void broken(int n) {
  n = ] 7;
  // CHECK:      (Lost
  // CHECK-NEXT:   (Text name="n"
  k<<<1, n>>>();
}
