#pragma once

#include "Model/Term.h"

namespace launchlint {

/// The outcome of one operation on numbers.
struct Computed {
  Number Value = 0;
  /// The mathematical result did not fit the type, and `Value` is what it wrapped to.
  bool Overflowed = false;
  /// C++ gives it no value: a division by zero, a shift too far, a float out of range.
  bool Undefined = false;
};

/// Applies a unary or binary operation as C++ does. `Type` is the type of the result.
Computed compute(Op Operation, NumberType Type, Number Left, Number Right = 0);

} // namespace launchlint
