#pragma once

#include "llvm/ADT/StringRef.h"
#include <string>

namespace launchlint {

/// Keeps several processes from making the same cache entry at once. If another one is at it, this
/// waits until that has ended, but no more than a few seconds. The entry may be there afterwards.
class Turn {
public:
  explicit Turn(llvm::StringRef Entry);
  Turn(const Turn &) = delete;
  Turn &operator=(const Turn &) = delete;
  ~Turn();

private:
  std::string LockPath;
  /// Open while the turn is this process's.
  int Descriptor = -1;
};

} // namespace launchlint
