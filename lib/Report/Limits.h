#pragma once

#include "Model/InputLimit.h"
#include "Output/Findings.h"

/// `launchlint limits`, and its part of the report's page.
namespace launchlint {

/// The narrowest ends that an entry point's launches give one input, on the targets that agree.
struct EntryLimit {
  InputLimit Ends;
  std::vector<std::string> Targets;
};

/// Sorted by entry point and input.
std::vector<EntryLimit> limitsByEntry(llvm::ArrayRef<InputLimit> Limits);

/// "rows up to 524,280 (above, grid.y exceeds 65535) with heads = 1".
std::string rangeText(const InputLimit &Limit);

void writeLimits(llvm::raw_ostream &OS, const Results &Outcome, const Sources &Files, bool AsJson);

} // namespace launchlint
