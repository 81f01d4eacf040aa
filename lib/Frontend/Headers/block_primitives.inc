// The block-wide primitives of CUB and hipCUB: their template parameters, which say what block
// they need. The size of `TempStorage` is unknown.

enum BlockReduceAlgorithm {
  BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
  BLOCK_REDUCE_RAKING,
  BLOCK_REDUCE_WARP_REDUCTIONS
};
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };
enum BlockHistogramAlgorithm { BLOCK_HISTO_SORT, BLOCK_HISTO_ATOMIC };
enum BlockLoadAlgorithm {
  BLOCK_LOAD_DIRECT,
  BLOCK_LOAD_STRIPED,
  BLOCK_LOAD_VECTORIZE,
  BLOCK_LOAD_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED
};
enum BlockStoreAlgorithm {
  BLOCK_STORE_DIRECT,
  BLOCK_STORE_STRIPED,
  BLOCK_STORE_VECTORIZE,
  BLOCK_STORE_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED
};
struct NullType {};

#define LAUNCHLINT_METHOD(Name) template <class... Arguments> T Name(Arguments &&...);
#define LAUNCHLINT_PRIMITIVE(Name, Methods)                                                        \
  struct Name {                                                                                    \
    typedef void __launchlint_unsized;                                                             \
    struct TempStorage {                                                                           \
      typedef void __launchlint_unsized;                                                           \
    };                                                                                             \
    Name();                                                                                        \
    Name(TempStorage &);                                                                           \
    Methods                                                                                        \
  }
#define LAUNCHLINT_REDUCE LAUNCHLINT_METHOD(Sum) LAUNCHLINT_METHOD(Reduce)
#define LAUNCHLINT_SCAN                                                                            \
  LAUNCHLINT_METHOD(InclusiveSum) LAUNCHLINT_METHOD(ExclusiveSum)                                  \
  LAUNCHLINT_METHOD(InclusiveScan) LAUNCHLINT_METHOD(ExclusiveScan)

template <class T, int BlockDimX, BlockReduceAlgorithm = BLOCK_REDUCE_WARP_REDUCTIONS,
          int BlockDimY = 1, int BlockDimZ = 1, int = 0>
LAUNCHLINT_PRIMITIVE(BlockReduce, LAUNCHLINT_REDUCE);

template <class T, int BlockDimX, BlockScanAlgorithm = BLOCK_SCAN_RAKING, int BlockDimY = 1,
          int BlockDimZ = 1, int = 0>
LAUNCHLINT_PRIMITIVE(BlockScan, LAUNCHLINT_SCAN);

template <class T, int BlockDimX, int ItemsPerThread, BlockLoadAlgorithm = BLOCK_LOAD_DIRECT,
          int BlockDimY = 1, int BlockDimZ = 1, int = 0>
LAUNCHLINT_PRIMITIVE(BlockLoad, LAUNCHLINT_METHOD(Load));

template <class T, int BlockDimX, int ItemsPerThread, BlockStoreAlgorithm = BLOCK_STORE_DIRECT,
          int BlockDimY = 1, int BlockDimZ = 1, int = 0>
LAUNCHLINT_PRIMITIVE(BlockStore, LAUNCHLINT_METHOD(Store));

template <class T, int BlockDimX, int ItemsPerThread, bool WarpTimeSlicing = false,
          int BlockDimY = 1, int BlockDimZ = 1, int = 0>
LAUNCHLINT_PRIMITIVE(BlockExchange,
                     LAUNCHLINT_METHOD(StripedToBlocked) LAUNCHLINT_METHOD(BlockedToStriped)
                         LAUNCHLINT_METHOD(ScatterToBlocked) LAUNCHLINT_METHOD(ScatterToStriped));

template <class T, int BlockDimX, int ItemsPerThread, class Value = NullType, int RadixBits = 4,
          bool MemoizeOuterScan = true, BlockScanAlgorithm = BLOCK_SCAN_WARP_SCANS,
          int BankSize = 1, int BlockDimY = 1, int BlockDimZ = 1, int = 0>
LAUNCHLINT_PRIMITIVE(BlockRadixSort, LAUNCHLINT_METHOD(Sort) LAUNCHLINT_METHOD(SortDescending)
                                         LAUNCHLINT_METHOD(SortBlockedToStriped)
                                             LAUNCHLINT_METHOD(SortDescendingBlockedToStriped));

template <class T, int BlockDimX, int ItemsPerThread, class Value = NullType, int BlockDimY = 1,
          int BlockDimZ = 1>
LAUNCHLINT_PRIMITIVE(BlockMergeSort, LAUNCHLINT_METHOD(Sort) LAUNCHLINT_METHOD(StableSort));

template <class T, int BlockDimX, int ItemsPerThread, int Bins,
          BlockHistogramAlgorithm = BLOCK_HISTO_SORT, int BlockDimY = 1, int BlockDimZ = 1, int = 0>
LAUNCHLINT_PRIMITIVE(BlockHistogram, LAUNCHLINT_METHOD(InitHistogram) LAUNCHLINT_METHOD(Histogram)
                                         LAUNCHLINT_METHOD(Composite));

template <class T, int BlockDimX, int BlockDimY = 1, int BlockDimZ = 1, int = 0>
LAUNCHLINT_PRIMITIVE(BlockDiscontinuity, LAUNCHLINT_METHOD(FlagHeads) LAUNCHLINT_METHOD(FlagTails)
                                             LAUNCHLINT_METHOD(FlagHeadsAndTails));

template <class T, int BlockDimX, int BlockDimY = 1, int BlockDimZ = 1, int = 0>
LAUNCHLINT_PRIMITIVE(BlockAdjacentDifference,
                     LAUNCHLINT_METHOD(SubtractLeft) LAUNCHLINT_METHOD(SubtractRight));

template <class T, int Lanes = 32, int = 0> LAUNCHLINT_PRIMITIVE(WarpReduce, LAUNCHLINT_REDUCE);
template <class T, int Lanes = 32, int = 0> LAUNCHLINT_PRIMITIVE(WarpScan, LAUNCHLINT_SCAN);

#undef LAUNCHLINT_METHOD
#undef LAUNCHLINT_PRIMITIVE
#undef LAUNCHLINT_REDUCE
#undef LAUNCHLINT_SCAN
