#pragma once

#include "Library/LibraryModel.h"

namespace launchlint {

/// C strings, `std::string` and `std::string_view`, and the numbers that are read from them.
const Value *callText(Machine &Run, const Call &Made);

} // namespace launchlint
