// What a library whose header is missing may do to a size.
// RUN: %expect %s
// arch: sm_90
#include <missing/library.h>
__global__ void k() {}

void countsFrames(Video video) {
  int frames = 0;
  while (video.next())
    ++frames;
  k<<<frames, 32>>>();
}
void halves(Tuner tuner) {
  int threads = 2048;
  while (tuner.isTooLarge())
    threads /= 2;
  k<<<1, threads>>>();
}
void breaksOut(Video video) {
  int frames = 0;
  for (;; ++frames)
    if (!video.next())
      break;
  k<<<frames, 32>>>();
}
void keepsItsAnswer(Tuner tuner) {
  bool wasOn = tuner.isOn();
  for (int round = 0; round < 2; ++round)
    if (tuner.isOn())
      note(round);
  if (wasOn && !tuner.isOn())
    k<<<1, 2048>>>();
}
void leavesAlone(Tuner tuner) {
  while (tuner.isBusy())
    tuner.wait();
  k<<<1, 2048>>>(); // expect: block-size error
}

void boundThenReset(Options options) {
  int blocks;
  options.add_option("-n", blocks);
  blocks = 0;
  options.parse();
  k<<<blocks, 32>>>();
}

class Plan {
  int threads = 0, blocks = 0;

public:
  SERIALISE(Plan, threads)
  void stored() { k<<<64, threads>>>(); }
  void notStored() { k<<<blocks, 32>>>(); } // expect: zero-dimension error
};
void loads(Document document) {
  Plan plan;
  document.read(plan);
  plan.stored();
  plan.notStored();
}
