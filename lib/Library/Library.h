#pragma once

#include "Interpret/Machine.h"

namespace launchlint {

/// All models of this folder, for one run of the interpreter.
std::unique_ptr<Libraries> makeLibraries(Machine &Run);

} // namespace launchlint
