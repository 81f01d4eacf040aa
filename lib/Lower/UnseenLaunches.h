#pragma once

#include "Frontend/ParsedUnit.h"

namespace launchlint {

/// The unit's own `Launches`, and those that code out of sight is likely to make: it is handed a
/// kernel, or it is a library's operator whose header is missing. Their cause names the way out.
std::vector<WrittenLaunch> writtenLaunchesOf(const ParsedUnit &Unit);

} // namespace launchlint
