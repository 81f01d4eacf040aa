// What each kind of expression becomes. Conversions are spelt out, and parentheses are not.
// RUN: %launchlint --dump-ir --arch=sm_90 --cuda-path=builtin %s | FileCheck %s
#define WIDTH 16
__global__ void k();
struct Plan {
  short rows;
};
int pick(int = 3);

// CHECK-LABEL: function:arithmetic (
void arithmetic(Plan *plan, long *out) {
  *out += (plan->rows + WIDTH);
  // CHECK-NEXT: (Assign applies=Add
  // CHECK-NEXT:   (Unary applies=Dereference type=type:long isLvalue
  // CHECK:        (Convert type=type:long isImplicit
  // CHECK-NEXT:     (Binary applies=Add type=type:int isParenthesised
  // CHECK-NEXT:       (Convert type=type:int isImplicit
  // CHECK-NEXT:         (Convert type=type:short isImplicit
  // CHECK-NEXT:           (Member name="rows" refers=field:rows type=type:short isLvalue isArrow
  // CHECK:            (Integer refers=macrouse: value=16
  pick();
  // CHECK-NEXT: (Call name="pick" type=type:int
  // CHECK-NEXT:   (Name name="pick" refers=function:pick
  // CHECK-NEXT:   (Integer value=3 type=type:int isDefault
  alignof(Plan) + sizeof(Plan);
  // CHECK-NEXT: (Binary applies=Add
  // CHECK-NEXT:   (Integer value=2
  // CHECK-NEXT:   (SizeOf refers=type:Plan
  k<<<1, 32, 64>>>();
  // CHECK-NEXT: (Launch refers=site:
  // CHECK-NEXT:   (Initialise type=type:dim3
  // CHECK:        (Initialise type=type:dim3
  // CHECK:        (Initialise type=type:unsigned_long
  // CHECK:        (Name name="k" refers=function:k
}

// CHECK-LABEL: function:untyped (
template <class T> void untyped(T given) {
  given.rows << T::value;
  // CHECK-NEXT: (Binary applies=Shl {{.*}}isUntyped
  // CHECK-NEXT:   (MemberNamed name="rows" refers=lookup:rows
  // CHECK-NEXT:     (Name name="given"
  // CHECK-NEXT:   (ScopedName name="value" refers=lookup:value
  T(1, 2);
  // CHECK-NEXT: (Build refers=type:T
  k<<<1, 32>>>();
}
