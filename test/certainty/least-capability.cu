// A test of what sounds like the GPU's model lowers an ordinary failure to a remark, unless it only
// asks for a least compute capability that the target has.
// RUN: %expect %s
// arch: sm_86
struct Info {
  int arch, cc, major, minor;
  bool isHopper;
};
const Info &info();
__global__ void k() {}
#define LAUNCH k<<<dim3(1, rows), 32>>>()

void hundreds(int rows) {
  if (info().arch < 200)
    return;
  LAUNCH; // expect: grid-size warning "rows = 65536"
}
void tens(int rows) {
  if (info().cc >= 86)
    LAUNCH; // expect: grid-size warning "rows = 65536"
}
void ones(int rows) {
  if (info().major > 7)
    LAUNCH; // expect: grid-size warning "rows = 65536"
}
void onlyNewer(int rows) {
  if (info().arch >= 890)
    LAUNCH; // expect: grid-size remark "other GPUs"
  if (info().major >= 9)
    LAUNCH; // expect: grid-size remark "other GPUs"
}
void onlyOlder(int rows) {
  if (info().cc < 70)
    LAUNCH; // expect: grid-size remark "other GPUs"
}
void byMinor(int rows) {
  if (info().minor >= 7)
    LAUNCH; // expect: grid-size remark "other GPUs"
}
void byFlag(int rows) {
  if (info().isHopper)
    LAUNCH; // expect: grid-size remark "other GPUs"
}
void scaled(int rows) {
  if (info().major * 100 >= 900)
    LAUNCH; // expect: grid-size remark "other GPUs"
}
enum class Generation { Volta, Turing, Ampere, Ada, Hopper };
Generation currentArch();
void byGeneration(int rows) {
  if (currentArch() >= Generation::Hopper)
    LAUNCH; // expect: grid-size remark "other GPUs"
}
