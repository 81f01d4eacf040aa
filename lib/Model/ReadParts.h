#pragma once

#include <cstdint>
#include <vector>

namespace launchlint {

/// What a job read of another file's IR.
struct ReadParts {
  /// A bit for each lazy part, in the order in which writing the IR comes across them.
  std::vector<uint8_t> Which;
  uint64_t Digest = 0;
};

} // namespace launchlint
