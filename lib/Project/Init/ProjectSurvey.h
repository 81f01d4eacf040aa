#pragma once

#include "BuildFiles/Description.h"
#include "Project/Init/Vendored.h"
#include "Project/SourceTree.h"

namespace launchlint {

/// What `launchlint init` finds in a project's tree. Paths are absolute.
struct ProjectSurvey {
  /// Other people's code. Nothing below is about it.
  std::vector<Exclusion> Excludes;
  std::vector<std::string> CodeFiles;
  /// Those that hold GPU code, with their dialects. Headers count only if there is nothing else.
  std::vector<std::pair<std::string, Vendor>> GpuSources;
  build::Description Builds;
};

ProjectSurvey surveyProject(llvm::StringRef Root);

} // namespace launchlint
