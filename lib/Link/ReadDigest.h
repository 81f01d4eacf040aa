#pragma once

#include "IR/Module.h"
#include "Model/ReadParts.h"

// Unless these are `WithPlaces`, code that only moves to other lines counts as the same.

namespace launchlint {

/// What has been read of a module that is decoded on demand, starting from those names.
ReadParts partsReadOf(const ir::Unit &Export, llvm::ArrayRef<std::string> Names, bool WithPlaces);

/// Whether a later module of that file would give the same for all that was read.
bool hasSameParts(const ir::Unit &Export, llvm::ArrayRef<std::string> Names, bool WithPlaces,
                  const ReadParts &Before);

} // namespace launchlint
