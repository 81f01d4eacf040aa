#pragma once

#include "Solver/Witness.h"

namespace launchlint {

enum class Side : uint8_t { Below, Above };

/// Whether the code itself, by a guard in `Condition` or a clamp, keeps `Value` from growing
/// without end.
bool isBoundedBySource(TermPool &Terms, const Term *Condition, const Term *Value);

/// Whether the code itself bounds every input that takes `Value` too far to that side in the
/// witness. `n <= 2048` does; `n > 0` and a comparison with a type's maximum do not.
bool isAdmittedBySource(TermPool &Terms, const Term *Condition, const Term *Value, Side Failing,
                        const Witness &Example);

} // namespace launchlint
