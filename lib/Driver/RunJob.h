#pragma once

#include "Cache/JobResult.h"
#include "Project/Job.h"

namespace launchlint {

class TreeIndex;

/// Parses, analyses and checks, in this process. If it `KeepsFacts`, a result without rows has the
/// facts to make them from.
JobResult runJob(const Job &Work, TreeIndex &Tree, bool KeepsFacts);

/// Turns the facts in a result into its rows. False if they are damaged.
bool addRows(const Job &Work, JobResult &Kept);

} // namespace launchlint
