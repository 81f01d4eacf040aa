#pragma once

#include "Checks.h"

namespace launchlint {

/// The largest value of an input up to which a launch's sizes stay within one target's limits.
struct InputLimit {
  Location Where;
  std::string Target;
  /// As the source spells it.
  std::string Input;
  Number Largest = 0;
  /// What happens at the next value: "grid.y exceeds 65535".
  std::string Failure;
};

/// For the launches in `File`, and their sizes that depend on one input alone. A limit is given
/// only if the next value was replayed and fails, and no smaller positive one can.
std::vector<InputLimit> findInputLimits(UnitFacts &Facts, const CheckSettings &Settings,
                                        llvm::StringRef File);

} // namespace launchlint
