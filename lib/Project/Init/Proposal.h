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

/// A file or a folder that is built for other targets than the project's.
struct ProposedPart {
  std::string Pattern;
  std::vector<std::string> Targets, Doubtful;

  bool operator==(const ProposedPart &) const = default;
};

struct Proposal {
  std::vector<ProposedValue> Targets, Includes, Defines, Excludes;
  std::vector<ProposedPart> Parts;
};

/// Macros and folders hold for all files, so one that only some are built with is doubtful.
Proposal propose(const ProjectSurvey &Survey);

/// As a .launchlint.yaml, with the doubtful values in comments.
std::string configText(const Proposal &Values);

} // namespace launchlint
