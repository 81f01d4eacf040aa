#pragma once

#include "Interpret/Part.h"

namespace launchlint {

/// Makes, copies and calls lambdas.
class Closures : Part {
public:
  using Part::Part;

  const Value *evaluate(const Node *Lambda);
  const Value *copy(const ClosureValue *Closure);
  const Value *call(Call Made, const ClosureValue *Closure);
  /// Code out of sight may call a lambda at any time, or never. It is run once for its launches.
  void runEscaped(const Call &Made, const ClosureValue *Closure);
};

} // namespace launchlint
