#include "IR/Entities.h"
#include "llvm/Support/xxhash.h"

namespace launchlint::ir {

unsigned keyOfConstant(llvm::StringRef Name, int64_t Value) {
  return unsigned(llvm::xxh3_64bits(Name) + uint64_t(Value));
}

} // namespace launchlint::ir
