#pragma once

#include "Interpret/Budgets.h"
#include "Interpret/Part.h"

namespace launchlint {

/// Tells from a loop's first iterations that it is too long to be followed to its end.
class LoopLength : Part {
public:
  LoopLength(Interpreter &Run, const Node *Whole) : Part(Run), Whole(Whole) {}

  /// To be called after each iteration, with the steps that it took and those that are left.
  bool isTooLong(int64_t StepsEach, int64_t StepsLeft);

private:
  bool mayLaunch(const Node *Code) const;
  bool onlyCounts() const;
  std::optional<Number> distanceToEnd();

  const Node *Whole;
  /// After each iteration so far.
  llvm::SmallVector<Number, budget::CountedIterations> Distances;
  bool HasGivenUp = false;
};

} // namespace launchlint
