#pragma once

#include "Solver/Witness.h"

namespace launchlint {

/// A second search, for conditions with more branches than `searchWitness` can try. It follows the
/// reason why the condition is false down to one symbol, changes that, and repeats. Its values are
/// not the smallest.
std::optional<Witness> repairToWitness(const Term *Condition, Overflow Policy);

} // namespace launchlint
