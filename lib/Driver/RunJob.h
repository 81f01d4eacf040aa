#pragma once

#include "Cache/JobResult.h"
#include "Project/Job.h"

namespace launchlint {

class Surroundings;
class TreeIndex;

/// Parses, analyses and checks, in this process. If it `KeepsStages`, the result has its IR, and
/// either its rows or the facts to make them from. `Around` is null for a file that is not linked.
JobResult runJob(const Job &Work, TreeIndex &Tree, bool KeepsStages, Surroundings *Around);
/// The same without the parser, from an earlier result's IR. Absent if that is damaged or lacks
/// something.
std::optional<JobResult> runJobFromIR(const Job &Work, JobResult Lowered, Surroundings *Around);
/// Parses a neighbour, and gives the IR that other files may need of it.
JobResult exportJob(const Job &Work, TreeIndex &Tree);

/// Turns the facts in a result into its rows. False if they are damaged.
bool addRows(const Job &Work, JobResult &Kept);

} // namespace launchlint
