# What the code in a kernel calls.

WarpOperations:
  means: If it ends in `_sync`, the lanes of a warp that its first argument names must all call it.
  prefixes: [__shfl, __ballot, __all, __any, __reduce, __match]

LaneReadingShuffles:
  means: A lane that calls it reads from lanes above its own, which a partial warp may lack.
  names: [__shfl_down_sync, __shfl_xor_sync]

WarpWidths:
  means: It gives the number of lanes, so the compiler keeps only one arm of a test of it.
  names: [warpSize, __builtin_amdgcn_wavefrontsize]

LongFunctions:
  means: A function of mathematics that takes many registers in double precision.
  names: [sin, cos, tan, sincos, asin, acos, atan, atan2, sinh, cosh, tanh, exp, exp2, exp10, expm1,
    log, log2, log10, log1p, pow, sqrt, rsqrt, cbrt, hypot, fmod, erf, erfc, erfinv, lgamma, tgamma]

ObservingCalls:
  means: A kernel that calls it prints or measures, and may be launched with less than a warp
    on purpose.
  names: [printf, clock, clock64, wall_clock64]

BlockPrimitives:
  means: A class template of CUB that is built for one shape of block, and brings shared memory of
    its own.
  struct: PrimitiveShape
  header: Model/BlockPrimitives.h
  columns: {X: number, Y: number}
  rows:
    BlockReduce: {X: 1, Y: 3}
    BlockScan: {X: 1, Y: 3}
    BlockLoad: {X: 1, Y: 4}
    BlockStore: {X: 1, Y: 4}
    BlockExchange: {X: 1, Y: 4}
    BlockRadixSort: {X: 1, Y: 8}
    BlockMergeSort: {X: 1, Y: 4}
    BlockHistogram: {X: 1, Y: 5}
    BlockDiscontinuity: {X: 1, Y: 2}
    BlockShuffle: {X: 1, Y: 2}
    BlockAdjacentDifference: {X: 1, Y: 2}
