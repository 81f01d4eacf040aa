#pragma once

#include "Arch/Arch.h"
#include "Model/Coverage.h"
#include "Model/Facts.h"
#include "Model/Interval.h"
#include <optional>

namespace launchlint {

class Solver;

/// An exact value, a range that the source sets, or absent for unknown.
using Amount = std::optional<Interval>;

/// The sizes of a launch on one path to it.
struct LaunchCase {
  /// What selects this path.
  const Term *Condition = nullptr;
  std::array<Amount, 3> Block, Grid;
  /// Threads per block, and blocks per grid.
  Amount Threads, Blocks;
  Amount Shared;
  /// Why `Threads` is not exact: "'n' is a parameter of 'run'".
  std::string Reason;
};

/// Why the values are not exact, by their first symbol; empty when they have none.
std::string reasonFor(llvm::ArrayRef<const Term *> Values);

/// The distinct configurations that a launch can have on a target; none if it cannot run there.
std::vector<LaunchCase> casesOf(Solver &Solve, const Launch &Call, const Target &On);

/// The value that a function attribute has at the launch, where the source leaves one choice.
std::optional<int64_t> settingAt(const UnitFacts &Facts, const Launch &Call, Setting What);

/// The least that is known of the block size on any path to the launch.
Knowledge knowledgeOf(Solver &Solve, const Launch &Call, const Target &On);

} // namespace launchlint
