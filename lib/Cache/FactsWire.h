#pragma once

#include "Model/Facts.h"

namespace launchlint {

/// The facts as they lie in the cache. What only the checks read is taken out of them first.
std::string encodeFacts(UnitFacts &Facts);
/// False if the bytes are damaged.
bool decodeFacts(llvm::StringRef Bytes, UnitFacts &Into);

} // namespace launchlint
