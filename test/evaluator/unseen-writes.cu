// What is opaque before a call out of sight need not be the same after it.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_90
#include <vector>
__global__ void k() {}
struct Queue { int length; int size() const; };
extern int count;
extern Queue queue;
extern Queue *current;
extern std::vector<int> items;
void loadMore();
void watch(int *);

void number() {
  int before = count;
  loadMore();
  k<<<count - before, 32>>>(); // launch: grid=? block=32
}

void onOnePath(bool more) {
  int before = count;
  if (more)
    loadMore();
  if (count != before)
    k<<<1, 2048>>>(); // expect: block-size error // launch: block=2048
}

void copiedObject() {
  Queue before = queue;
  loadMore();
  k<<<queue.length - before.length, 32>>>(); // launch: grid=? block=32
}

void throughPointer() {
  int before = current->length;
  loadMore();
  k<<<current->length - before, 32>>>(); // launch: grid=? block=32
}

void getter() {
  int before = queue.size();
  loadMore();
  k<<<queue.size() - before, 32>>>(); // launch: grid=? block=32
}

void container() {
  size_t before = items.size();
  loadMore();
  k<<<items.size() - before, 32>>>(); // launch: grid=? block=32
}

void escapedLocal() {
  int progress;
  watch(&progress);
  int before = progress;
  loadMore();
  k<<<progress - before, 32>>>(); // launch: grid=? block=32
}

void nothingBetween() {
  loadMore();
  int before = count;
  k<<<count - before, 32>>>(); // expect: zero-dimension error // launch: grid=0 block=32
}
