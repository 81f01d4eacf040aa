#pragma once

#include "Arch/Database.h"
#include "Model/Facts.h"
#include "Model/ResourceUsage.h"
#include "Model/StatedInput.h"
#include <set>

namespace launchlint {

class Judge;

struct CheckOption {
  llvm::StringRef Name;
  double Default = 0;
};

/// What users are told about a check.
struct CheckInfo {
  /// With its prefix: `launch-block-size`.
  std::string Name;
  bool OnByDefault = false;
  /// The highest level that it reports at.
  Level Severity = Level::Warning;
  /// Its page under docs/checks, in Markdown, and the page's first paragraph.
  llvm::StringRef Page;
  std::string Summary;
  std::vector<CheckOption> Options;
};

llvm::ArrayRef<CheckInfo> allChecks();

struct CheckSettings {
  const ArchDatabase *Database = nullptr;
  std::vector<Target> Targets;
  /// Nobody named a target, so a finding that holds on only some of them is a remark.
  bool TargetsAreDefaults = false;
  std::set<std::string> Enabled;
  /// By check name and option name.
  std::map<std::pair<std::string, std::string>, double> Options;
  std::vector<StatedInput> Inputs;
  /// What the build made of this unit's kernels; may be null.
  const BuiltKernels *Built = nullptr;
  /// nvcc's `-maxrregcount`.
  std::optional<int64_t> MaxRegisters;
};

/// The findings of the enabled checks, one per mistake, before any suppression.
std::vector<Finding> runChecks(UnitFacts &Facts, const CheckSettings &Settings, Judge &Rule);

} // namespace launchlint
