// A name in capitals that the file declares is no missing macro.
// RUN: %expect %s
// arch: sm_90
__global__ void k() {}
typedef unsigned UINT;
const int threads = 2048;
void typeOnItsOwnLine() {
  UINT
    threads = 256;
  k<<<1, threads>>>();
}

constexpr int ROUND_UP(int n) { return (n + 31) / 32 * 32; }
struct Plan { dim3 block{ROUND_UP(1025)}; };
void inBraces() { k<<<1, Plan().block>>>(); } // expect: block-size error "1056"

struct CFG { int n; };
void elaborated() {
  struct CFG config{1088};
  k<<<1, config.n>>>(); // expect: block-size error "1088"
}

typedef int Handle DEPRECATED;
class DEPRECATED Old {
  void run() { k<<<1, 1120>>>(); } // expect: block-size error "1120"
};
