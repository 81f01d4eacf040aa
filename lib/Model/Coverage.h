#pragma once

#include "Model/Location.h"
#include <cstdint>

namespace launchlint {

/// How much the source says about a launch's block size, from best to worst.
enum class Knowledge : uint8_t { Known, Bounded, Unknown, Lost };

/// One launch in the text, over all its instantiations and callers. A macro that holds several
/// launches gives several sites at one place, which `Spelled` tells apart.
struct SiteCoverage {
  Location Where;
  Location Spelled;
  Knowledge BlockSize = Knowledge::Unknown;
};

} // namespace launchlint
