#pragma once

#include "Driver/Suppression/Baseline.h"
#include <map>

namespace launchlint {

class Console;
class Planner;

/// The baselines of one run: the one that was named, or those of the files' configurations.
class Baselines {
public:
  /// Paths are absolute. An error names the baseline, and the cause.
  llvm::Error add(const std::string &Path);
  llvm::Error addConfigured(llvm::StringRef Source, Planner &Plans);

  /// Returns how many findings were removed.
  size_t removeKnown(std::vector<Finding> &Findings, Sources &Files);

  /// What a run has looked at, so that a finding which it lacks is really gone.
  struct Scope {
    /// By their real paths.
    std::vector<std::string> Files, Folders;
    std::vector<std::string> Targets;
  };
  /// Names the entries within the scope that matched nothing in the last `removeKnown`.
  void reportUnmatched(const Scope &Linted, const Sources &Files, Planner &Plans,
                       Console &Log) const;

private:
  struct Loaded {
    Baseline Accepted;
    std::vector<const Baseline::Entry *> Unmatched;
  };

  std::map<std::string, Loaded> ByPath;
};

/// Writes the findings to `Path`, unless that would replace something other than a baseline.
llvm::Error saveBaseline(llvm::ArrayRef<Finding> Findings, llvm::StringRef Path, Sources &Files);

} // namespace launchlint
