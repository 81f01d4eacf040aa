#pragma once

#include "Driver/FileSelection.h"
#include "Driver/Runner.h"
#include "Report/Report.h"

namespace launchlint {

enum class Command : uint8_t { Lint, Report, Limits, Occupancy, Archs, Explain, Init };

/// Everything that the arguments ask for.
struct Invocation {
  Command What = Command::Lint;
  InputOptions Inputs;
  PlanOptions Plan;
  RunOptions Run;

  FindingFormat Format = FindingFormat::Text;
  /// Absent to follow the terminal.
  std::optional<bool> Colour;
  Level FailOn = Level::Warning;
  /// In percent.
  int64_t MinJudged = 0;
  bool ExitZero = false, Quiet = false;
  bool ListChecks = false, DumpConfig = false, DumpsBothStages = false;
  bool Fix = false, Diff = false, ReportUnusedNolint = false;
  /// Absolute paths.
  std::string Baseline, WriteBaseline;
  bool NoBaseline = false;
  /// A git revision.
  std::string Since;

  ReportOptions Report;
  /// `--kernel`.
  std::vector<std::string> KernelPatterns;
  /// `--compare`, as an absolute path.
  std::string EarlierReport;
  bool FailsOnAnyChange = false;

  /// For `init`.
  bool CountsLaunches = true;

  /// For `occupancy` and `archs`.
  BlockDemand Block;
  std::optional<int64_t> MinBlocks;
  /// For those two and `limits`.
  bool AsJson = false;

  bool takesFiles() const {
    return What == Command::Lint || What == Command::Report || What == Command::Limits;
  }
};

/// Under `--strict`, gives launches that were not analysed the level that fails.
void raiseUnanalysed(std::vector<Finding> &Findings, const Invocation &Asked);

/// `--help` and `--version` print their text and end the process. An error without a message has
/// been printed already.
llvm::Expected<Invocation> parseCommandLine(llvm::ArrayRef<const char *> Typed);

} // namespace launchlint
