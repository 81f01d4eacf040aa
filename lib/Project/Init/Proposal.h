#pragma once

#include "Project/Init/ProjectSurvey.h"

namespace launchlint {

/// A value for a new configuration.
struct ProposedValue {
  std::string Text;
  /// Where it comes from, as `file:line`.
  std::string Source;
  /// Why it may not hold for the whole project; empty if it does.
  std::string Doubt;
};

struct Proposal {
  std::vector<ProposedValue> Targets, Includes, Defines, Excludes;
};

/// One configuration holds for all files, so a value that only some are built with is doubtful.
Proposal propose(const ProjectSurvey &Survey);

/// As a .launchlint.yaml, with the doubtful values in comments.
std::string configText(const Proposal &Values);

} // namespace launchlint
