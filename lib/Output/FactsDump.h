#pragma once

#include "Output/Sources.h"

namespace launchlint {

struct UnitFacts;

/// The text of `--dump-facts`, as docs/command-line.md describes it. Places in `MainFile` are given
/// without its name.
std::string dumpFacts(const UnitFacts &Facts, llvm::StringRef MainFile, const Sources &Files);

} // namespace launchlint
