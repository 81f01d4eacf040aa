#pragma once

#include "Driver/Commands/CommandLine.h"
#include "Driver/Commands/Revision.h"
#include "Driver/Suppression/Baselines.h"

namespace launchlint {

/// `--since`: finds out which of a run's findings a revision has too. It lints the checkout again
/// with the revision's text in place of each changed file, so that both runs have the same build,
/// the same generated headers and the same cache.
class Since {
public:
  static llvm::Expected<Since> start(const Invocation &Asked);

  /// To be told of each result of the first run.
  void notice(const InputFile &Source, const JobResult &Result);
  /// `Findings` lack those that `Accepted` hides.
  void removeOld(std::vector<Finding> &Findings, const FileSelection &Chosen, Sources &Files,
                 Baselines Accepted, Console &Log) const;

private:
  Since(const Invocation &Asked, Revision Earlier);

  FileSelection earlierInputs(const FileSelection &Chosen, llvm::ArrayRef<Finding> Findings,
                              Planner &Plans) const;
  std::vector<Finding> lintEarlier(const FileSelection &Chosen, llvm::ArrayRef<Finding> Findings,
                                   Console &Log) const;

  const Invocation *Asked;
  Revision Earlier;
  /// What a parse has to see in place of the disk.
  std::map<std::string, std::string> Overlays;
  /// The last parts of their paths.
  llvm::StringSet<> ChangedNames;
  /// For each linted file that gave findings, whether a change reaches it.
  llvm::StringMap<bool> IsReached;
};

} // namespace launchlint
