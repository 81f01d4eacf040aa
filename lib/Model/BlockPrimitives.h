#pragma once

#include "llvm/ADT/StringRef.h"

namespace launchlint {

/// Where CUB's block primitives take the block's y and z among their template arguments; x comes
/// at `X`.
struct PrimitiveShape {
  llvm::StringLiteral Name;
  unsigned X, Y;
};

} // namespace launchlint
