// A test may have read the size if it reads a constant that shares a source with it.
// RUN: %expect %s
// arch: sm_90
__global__ void k() {}
bool fits(int);

namespace related {
constexpr int Block = 2048, Warps = Block / 32;
void fromTheSize() { if (fits(Warps)) k<<<1, Block>>>(); }
constexpr int Rows = 64, Threads = Rows * 32;
void sizeFromIt() { if (fits(Rows)) k<<<1, Threads>>>(); }
#define WIDE 2048
constexpr int WideWarps = WIDE / 32;
void fromMacro() { if (fits(WideWarps)) k<<<1, WIDE>>>(); }
enum { Lanes = 2048, Groups = Lanes / 32 };
void enumerators() { if (fits(Groups)) k<<<1, Lanes>>>(); }
template <int Size> struct Tile { static constexpr int Warps = Size / 32, Threads = Size; };
void members() { if (fits(Tile<2048>::Warps)) k<<<1, Tile<2048>::Threads>>>(); }
void argument() { if (fits(Tile<Block>::Warps + 1)) k<<<1, Block>>>(); }
constexpr int width() { return 4096; }
constexpr int warpsOfWidth() { return width() / 32; }
constexpr int Halves = warpsOfWidth() / 2;
void functions() { if (fits(Halves)) k<<<1, width()>>>(); }
} // namespace related

namespace unrelated {
constexpr int Base = 100, Port = Base + 8000, Threads = 3072;
void constant() { if (fits(Port)) k<<<1, Threads>>>(); }
// expect: block-size error "3072 threads"
enum { Mode = 7, Lanes = 1536 };
void enumerator() { if (fits(Mode)) k<<<1, Lanes>>>(); }
// expect: block-size error "1536 threads"
template <int Size> struct Tile { static constexpr int Threads = Size; };
void otherInstance() { if (fits(Tile<48>::Threads)) k<<<1, Tile<1280>::Threads>>>(); }
// expect: block-size error "1280 threads"
} // namespace unrelated
