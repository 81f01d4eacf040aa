#pragma once

#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace launchlint {

/// What ptxas reported for one kernel on one target.
struct ResourceUsage {
  std::string MangledName;
  std::string TargetName;
  int64_t Registers = 0;
  std::optional<int64_t> Barriers;
  int64_t StaticShared = 0;
  int64_t SpillStores = 0, SpillLoads = 0;
};

/// The resource usage found in build logs.
class PtxasLog {
public:
  /// Reads `-Xptxas -v` output out of a log, and returns how many kernels it held.
  size_t add(llvm::StringRef Text);
  /// The entry of the kernel that Clang mangles as `MangledName`, on exactly that target.
  const ResourceUsage *find(llvm::StringRef MangledName, llvm::StringRef TargetName) const;

private:
  std::vector<ResourceUsage> Entries;
};

} // namespace launchlint
