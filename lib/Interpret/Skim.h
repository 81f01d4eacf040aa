#pragma once

#include "Interpret/Part.h"

namespace launchlint {

/// Most steps of a caller in another file go to its helpers. A run that leaves them out shows
/// whether it only hands the launchers objects which it was given, and then stands for a full one.
class Skim : Part {
public:
  using Part::Part;

  void begin() { IsOn = true; }
  /// Whether the call is left out, because it can make no object for its caller.
  bool leavesOut(const Call &Made);
  /// A helper that was left out may have set it.
  void noteGlobal(const ir::Variable *Variable);
  /// A full run must follow, so this one ends as soon as it can.
  void giveUp();
  bool showsAll() const;

private:
  bool IsOn = false, HasGivenUp = false;
};

} // namespace launchlint
