#pragma once

#include "Cache/JobResult.h"
#include "Driver/Suppression/Nolint.h"
#include "Output/Summary.h"
#include "Project/Job.h"
#include "llvm/ADT/StringMap.h"

namespace launchlint {

struct InputFile;
class Planner;

/// Turns the results of jobs, in any order, into what the user sees: it applies excludes, NOLINT
/// and levels, and makes one finding of a mistake that several files share.
class Collector {
public:
  explicit Collector(Planner &Plans) : Plans(Plans) {}

  /// Uses decoded text in place of what is on disk.
  void setText(llvm::StringRef File, llvm::StringRef Text);
  void add(const Job &Work, JobResult Result);
  /// To be called once all results are in. Files whose configuration is wrong are left out.
  void addUnusedNolint(llvm::ArrayRef<const InputFile *> Linted);

  /// Sorted by place. Only those in the files whose paths sort from `From` to just `Before`.
  std::vector<Finding> findings(llvm::StringRef From = "",
                                std::optional<llvm::StringRef> Before = {}) const;
  /// All but the numbers of files and of findings in the baseline.
  Summary summary() const;
  ReportRows takeRows() { return std::move(Rows); }
  llvm::ArrayRef<InputLimit> limits() const { return Limits; }

private:
  NolintFile &commentsOf(llvm::StringRef File);
  bool isExcluded(llvm::StringRef File);
  bool isSuppressed(const Finding &Found, llvm::ArrayRef<SiteCoverage> Launches);
  void resolveLinks(JobResult &Result);
  void merge(Finding Found);
  void addRows(ReportRows More);

  Planner &Plans;
  llvm::StringMap<std::optional<NolintFile>> Comments;
  llvm::StringMap<bool> Excluded;
  llvm::StringMap<std::string> RealPaths;
  std::map<Finding::Identity, Finding> Findings;
  /// Findings whose files ask for different edits.
  std::set<Finding::Identity> Disputed;
  /// The calls through which the files get to each finding.
  std::map<Finding::Identity, std::set<Location>> Callers;
  std::map<std::pair<Location, Location>, SiteCoverage> Sites;
  std::vector<std::string> Targets;
  std::set<std::string> TargetSources;
  ReportRows Rows;
  std::vector<InputLimit> Limits;
};

} // namespace launchlint
