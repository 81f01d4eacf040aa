#pragma once

#include "Arch/Database.h"
#include "llvm/Support/raw_ostream.h"

namespace launchlint {

/// Writes `launchlint archs`: the architectures and the products, as tables or as JSON.
void writeArchs(llvm::raw_ostream &OS, const ArchDatabase &Database, bool AsJson);

} // namespace launchlint
