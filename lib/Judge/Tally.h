#pragma once

#include "Model/Coverage.h"
#include "llvm/ADT/ArrayRef.h"
#include <vector>

namespace launchlint {

class Judge;
struct Target;
struct UnitFacts;

/// One entry per launch in the text, for the summary. A launch is judged if its block size is known
/// or bounded, the judge can get to it, and the checks, which must have run, left it in no doubt.
std::vector<SiteCoverage> coverageOf(const UnitFacts &Facts, llvm::ArrayRef<Target> Targets,
                                     Judge &Rule);

} // namespace launchlint
