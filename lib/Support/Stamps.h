#pragma once

#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <string>

namespace launchlint {

/// So many hex digits.
constexpr size_t DigestSize = 32;
std::string digestOf(llvm::StringRef Bytes);

/// What the file system says about a path, after links. No change to a file leaves it the same,
/// because programs cannot set the time of the last change.
struct Stamp {
  enum Kind : int64_t { Missing, File, Folder } Type = Missing;
  int64_t Inode = 0, Size = 0;
  /// In nanoseconds.
  int64_t Modified = 0, Changed = 0;

  /// Whether any change from `Moment` on would give another stamp. A second change within one tick
  /// of the file system's clock would not.
  bool settledBy(int64_t Moment) const;

  bool operator==(const Stamp &) const = default;
};
Stamp stampOf(llvm::StringRef Path);

/// The earliest time that the file system can give to a change made from now on.
int64_t fileClockNow();

} // namespace launchlint
