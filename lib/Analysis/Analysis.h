#pragma once

#include "Model/Facts.h"

namespace launchlint {

struct ParsedUnit;

/// Adds the kernels and launches of one pass to `Facts`. The host pass comes first.
void addFacts(const ParsedUnit &Unit, UnitFacts &Facts);

} // namespace launchlint
