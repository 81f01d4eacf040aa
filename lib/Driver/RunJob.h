#pragma once

#include "Cache/JobResult.h"
#include "Project/Job.h"

namespace launchlint {

class TreeIndex;

using FactsReader = llvm::function_ref<void(UnitFacts &, const CheckSettings &)>;

/// Parses, analyses and checks, in this process. `Inspect` may ask more of the facts.
JobResult runJob(const Job &Work, TreeIndex &Tree, FactsReader Inspect);
/// The same for a job that is the only one of its run.
JobResult runJob(const Job &Work, FactsReader Inspect = nullptr);

/// Turns the facts in a result into its rows. False if they are damaged.
bool addRows(const Job &Work, JobResult &Kept);

} // namespace launchlint
