#pragma once

#include "Arch/Occupancy.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

namespace launchlint {

/// Writes `launchlint occupancy` for each target. JSON is one object for one target, and an array
/// of them for several. A block that does not fit is an answer, 0 blocks; only a demand that means
/// nothing, such as no threads, is an error, and then nothing is written. `MinBlocks` is the second
/// argument of `__launch_bounds__`, whose first is the block.
llvm::Error writeOccupancy(llvm::raw_ostream &OS, llvm::ArrayRef<Target> Targets,
                           const BlockDemand &Block, std::optional<int64_t> MinBlocks, bool AsJson);

} // namespace launchlint
