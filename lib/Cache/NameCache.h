#pragma once

#include "Cache/CacheFolder.h"
#include "Project/Names/NameScan.h"

namespace launchlint {

/// The names in some files of one folder. Only those that have changed since they were last kept in
/// the cache, which may be null, are read.
std::vector<FileNames> namesIn(llvm::ArrayRef<std::string> Files, const CacheFolder *Cache);

} // namespace launchlint
