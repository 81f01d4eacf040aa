#pragma once

#include "Driver/FileSelection.h"
#include "Driver/Linking/Neighbours.h"

namespace launchlint {

/// Adds the sources through which the selected files are read, and those whose launches they bear
/// on: the nearest `MostAdded` of each kind. Returns the files for which there were more.
std::vector<std::string> widen(FileSelection &Chosen, Neighbours &Project, Planner &Plans,
                               size_t MostAdded);

/// Leaves of another file's result what points into one of the files, given by their real paths.
void keepWhatInvolves(JobResult &Result, const std::set<std::string> &Files);

} // namespace launchlint
