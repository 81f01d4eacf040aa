#include "Driver/RunJob.h"
#include "Analysis/Analysis.h"
#include "Cache/FactsWire.h"
#include "Driver/UnitResources.h"
#include "Frontend/Parse.h"
#include "Frontend/Preprocess/TreeIndex.h"
#include "Judge/Judge.h"
#include "Judge/Tally.h"
#include "LaunchUse.h"
#include "IR/Forms.h"
#include "Lower/Lowering.h"
#include "Output/FactsDump.h"

using namespace llvm;

namespace launchlint {

JobResult runJob(const Job &Work, TreeIndex &Tree, bool KeepsFacts) {
  UnitFacts Facts;
  JobResult Result;
  Solver Solve(Facts.Terms);
  auto UseOf = [&](const Launch &Call) { return useOf(Call, Work.Checks.Targets, Solve); };
  FactFinder Finder(Facts, UseOf, Result.Spent);
  Lowering Lower(Finder, Result.Spent);
  if (Error Failure = parse(Work.Request, Tree, Lower, Result.Spent).moveInto(Result.Parsed))
    return {.Failure = toString(std::move(Failure))};
  if (Work.Wants.Dump == Stage::Facts)
    Result.Dump = dumpFacts(Facts, Work.Request.File, Sources::forCurrentFolder());
  if (Work.Wants.Dump)
    return Result;

  {
    PhaseTimer Timer(Result.Spent, Phase::Check);
    BuiltKernels Built = matchBuiltKernels(Work, Facts, Result.Parsed.FilesRead, Result.Warnings);
    CheckSettings Checks = Work.Checks;
    Checks.Built = &Built;
    Judge Rule(Facts, Solve);
    Result.Findings = runChecks(Facts, Checks, Rule);
    Result.Sites = coverageOf(Facts, Checks.Targets, Rule);
    if (Work.Wants.Report)
      Result.Rows =
          reportRows(Facts, Result.Sites, Checks.Targets, Checks.Built, Checks.MaxRegisters);
    if (Work.Wants.InputLimits)
      Result.InputLimits = findInputLimits(Facts, Checks, Work.Request.File);
    if (KeepsFacts && !Work.Wants.Report)
      Result.Facts = encodeFacts(Facts);
  }
  return Result;
}

bool addRows(const Job &Work, JobResult &Kept) {
  Kept.Spent = {};
  PhaseTimer Timer(Kept.Spent, Phase::Check);
  UnitFacts Facts;
  if (!decodeFacts(std::exchange(Kept.Facts, ""), Facts))
    return false;
  std::vector<std::string> GivenBefore;
  BuiltKernels Built = matchBuiltKernels(Work, Facts, Kept.Parsed.FilesRead, GivenBefore);
  Kept.Rows = reportRows(Facts, Kept.Sites, Work.Checks.Targets, &Built, Work.Checks.MaxRegisters);
  return true;
}

} // namespace launchlint
