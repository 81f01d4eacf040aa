#pragma once

#include "Model/ResourceUsage.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <vector>

namespace launchlint {

/// The kernels of one log or binary.
class UsageTable {
public:
  explicit UsageTable(std::vector<ResourceUsage> Entries);

  /// The entries, for all targets, of the kernel with that `signatureOf`. `File`, where the kernel
  /// is defined, tells apart kernels in the anonymous namespaces of different files.
  std::vector<const ResourceUsage *> entriesOf(llvm::StringRef Signature,
                                               llvm::StringRef File) const;

private:
  std::multimap<std::string, ResourceUsage, std::less<>> BySignature;
};

/// What one kernel's entries say together about exactly that target. Absent too if they disagree.
std::optional<ResourceUsage> agreedUsage(llvm::ArrayRef<const ResourceUsage *> Entries,
                                         llvm::StringRef TargetName);

} // namespace launchlint
