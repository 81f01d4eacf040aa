#pragma once

#include "llvm/ADT/StringRef.h"

namespace launchlint {

/// Where CUB's block primitives take the block's y and z among their template arguments; x comes
/// at `X`.
struct PrimitiveShape {
  llvm::StringLiteral Name;
  unsigned X, Y;
};
constexpr PrimitiveShape BlockPrimitives[] = {
    {"BlockReduce", 1, 3},
    {"BlockScan", 1, 3},
    {"BlockLoad", 1, 4},
    {"BlockStore", 1, 4},
    {"BlockExchange", 1, 4},
    {"BlockRadixSort", 1, 8},
    {"BlockMergeSort", 1, 4},
    {"BlockHistogram", 1, 5},
    {"BlockDiscontinuity", 1, 2},
    {"BlockShuffle", 1, 2},
    {"BlockAdjacentDifference", 1, 2},
};

} // namespace launchlint
