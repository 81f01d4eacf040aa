#pragma once

#include "Model/ResourceUsage.h"
#include "llvm/ADT/ArrayRef.h"
#include <vector>

namespace launchlint {

struct Job;
struct UnitFacts;

/// Finds each kernel's figures on each target. `Sources` are the files that the unit was read from.
/// What is stale, unreadable or unmatched gets a warning.
BuiltKernels matchBuiltKernels(const Job &Work, const UnitFacts &Facts,
                               llvm::ArrayRef<std::string> Sources,
                               std::vector<std::string> &Warnings);

} // namespace launchlint
