#pragma once

#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <map>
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
  /// nvlink reported it, so it includes callees from other translation units.
  bool IsLinked = false;
};

/// The resource usage found in build logs.
class PtxasLog {
public:
  /// Reads `-Xptxas -v` output out of a log, and returns how many kernels it held.
  size_t add(llvm::StringRef Text);
  /// The entry of the kernel that Clang mangles as `MangledName`, on exactly that target. Null
  /// too when several entries fit and disagree. `File`, where the kernel is defined, tells apart
  /// kernels in the anonymous namespaces of different files.
  const ResourceUsage *find(llvm::StringRef MangledName, llvm::StringRef TargetName,
                            llvm::StringRef File = "") const;

private:
  std::vector<ResourceUsage> Entries;
  /// Indices into `Entries`, by a hash of what nvcc's and Clang's names of a kernel have in common.
  std::multimap<uint64_t, size_t> BySignature;
};

} // namespace launchlint
