#pragma once

#include "Solver/Ranges.h"
#include "llvm/ADT/DenseMap.h"
#include <optional>

namespace launchlint {

/// Values of symbols under which a condition was computed and found true.
struct Witness {
  llvm::SmallDenseMap<const Term *, Number> Values;

  /// A symbol that the condition did not mention takes the allowed value nearest to 1.
  Number ofSymbol(const Term *Unknown) const;
  Computed replay(const Term *Value) const;
  Number valueOf(const Term *Value) const { return replay(Value).Value; }
};

/// Searches for the smallest positive values that make the condition true, then tries zero and
/// negative ones. The search is bounded, so finding none proves nothing.
std::optional<Witness> searchWitness(const Term *Condition, Overflow Policy);

} // namespace launchlint
