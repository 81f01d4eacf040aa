#pragma once

#include "Model/Location.h"
#include "Model/Number.h"
#include <optional>

namespace launchlint {

/// The last value of an input that still launches.
struct InputEnd {
  Number Value = 0;
  /// What happens at the next one: "grid.y exceeds 65535".
  std::string Failure;
  /// The launch that fails.
  Location Where;
};

/// The values of an entry point's input for which a launch stays within one target's limits.
struct InputLimit {
  std::string Entry;
  Location EntryAt;
  std::string Target;
  /// As the source spells it.
  std::string Input;
  /// The values of the other inputs in the same sizes, as in "heads = 1"; empty if there are none.
  std::string Given;
  /// At least one is there.
  std::optional<InputEnd> Smallest, Largest;
};

} // namespace launchlint
