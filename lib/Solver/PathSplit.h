#pragma once

#include "Model/Interval.h"
#include "llvm/ADT/SmallVector.h"

namespace launchlint {

/// Some values as they are on one way through the branches that decide them.
struct Path {
  const Term *Condition = nullptr;
  /// What the condition pins has become a constant.
  llvm::SmallVector<const Term *, 4> Values;
  /// Something opaque picks its values, so the judge needs the other paths to fail as well.
  bool ForksOnOpaque = false;
  /// It forks on how often a loop runs, so even a constant on it derives from the inputs.
  bool CountsLoop = false;
  /// The part of the condition that bears on the values.
  const Term *Relevant = nullptr;
  /// The values in the form in which the condition tests them.
  llvm::SmallVector<const Term *, 4> Unfolded;
};

using Spans = llvm::SmallVector<Interval, 4>;

/// The range of each value. Leaves out negative numbers that a conversion would wrap.
Spans spansOnPath(const Path &Way);

/// Takes apart the branches in `Values`, up to a budget; the paths that are left over keep theirs.
/// Together the paths cover every way to satisfy `Condition`.
std::vector<Path> splitIntoPaths(TermPool &Terms, const Term *Condition,
                                 llvm::ArrayRef<const Term *> Values);

} // namespace launchlint
