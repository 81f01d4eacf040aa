#pragma once

#include "Interpret/Part.h"

namespace launchlint {

/// Guesses from its name whether code out of sight stops the program. A guess only ever ends paths
/// or makes them doubtful, so it can weaken a finding but not make one.
class Guesses : Part {
public:
  using Part::Part;

  /// An arm that ends in a message to code out of sight may not go on.
  void accountForComplaint(const Node *Arm);
  /// Ends the paths that a call out of sight does not let through.
  void restrictByName(const Call &Made, const Lineage *Reads);

private:
  /// False unless the call is a guard whose condition is in sight.
  bool requireNamedCondition(const Call &Made, const Lineage *Reads);
  const Lineage *checkedBy(const Call &Made);
  /// Lets on only what the call accepts, which rests on its numbers and on `Judged`.
  void mayRefuse(const Call &Made, const Lineage *Judged);
};

} // namespace launchlint
