#pragma once

#include "Model/Interval.h"

namespace launchlint {

constexpr Number Infinity = std::numeric_limits<Number>::infinity();
constexpr Interval Everything{-Infinity, Infinity};

/// What an operation other than a conversion to an integer can give for operands in the intervals,
/// before an integer result is wrapped to `Type`. Operands for which C++ gives no value are left
/// out.
Interval applyToIntervals(Op Operation, NumberType Type, Interval Left, Interval Right);

} // namespace launchlint
