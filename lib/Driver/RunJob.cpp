#include "Driver/RunJob.h"
#include "Analysis/Analysis.h"
#include "Cache/FactsWire.h"
#include "Common/InputLimits.h"
#include "Driver/UnitResources.h"
#include "Frontend/Parse.h"
#include "Frontend/Preprocess/TreeIndex.h"
#include "IR/Forms.h"
#include "Judge/Judge.h"
#include "Judge/StatedInputs.h"
#include "Judge/Tally.h"
#include "LaunchUse.h"
#include "Link/Export.h"
#include "Lower/Lowering.h"
#include "Output/FactsDump.h"

using namespace llvm;

namespace launchlint {

namespace {

/// A job from its IR on.
struct Analysing {
  Analysing(const Job &Work, Surroundings *Around) : Work(Work), Around(Around) {}

  JobResult check(bool KeepsFacts) && {
    {
      PhaseTimer Timer(Result.Spent, Phase::Check);
      BuiltKernels Built = matchBuiltKernels(Work, Facts, Result.Parsed.FilesRead, Result.Warnings);
      CheckSettings Checks = Work.Checks;
      Checks.Built = &Built;
      if (Work.Wants.InputLimits)
        Result.InputLimits = findInputLimits(Facts, Checks);
      applyStatedInputs(Facts, Checks.Inputs);
      Judge Rule(Facts, Solve);
      Result.Findings = runChecks(Facts, Checks, Rule);
      Result.Sites = coverageOf(Facts, Checks.Targets, Rule);
      if (Work.Wants.Report)
        Result.Rows =
            reportRows(Facts, Result.Sites, Checks.Targets, Checks.Built, Checks.MaxRegisters);
      if (KeepsFacts && !Work.Wants.Report)
        Result.Facts = encodeFacts(Facts);
    }
    return std::move(Result);
  }

  const Job &Work;
  Surroundings *Around;
  UnitFacts Facts;
  JobResult Result;
  Solver Solve{Facts.Terms};
  FactFinder Finder{Facts,
                    [this](const Launch &Call) { return useOf(Call, Work.Checks.Targets, Solve); },
                    Result.Spent, Around};
};

struct Exporting final : ir::PassReader {
  BodyDemand readHost(const ir::Module &Pass) override {
    IsComplete = completeForExport(Pass);
    return {};
  }
  bool readDevice(const ir::Module &) override { return true; }
  void readBodies() override {}

  bool IsComplete = false;
};

} // namespace

JobResult runJob(const Job &Work, TreeIndex &Tree, bool KeepsStages, Surroundings *Around) {
  Analysing Run(Work, Around);
  JobResult &Result = Run.Result;
  Lowering Lower(Run.Finder, Result.Spent);
  if (Error Failure = parse(Work.Request, Tree, Lower, Result.Spent).moveInto(Result.Parsed))
    return {.Failure = toString(std::move(Failure))};
  if (Work.Wants.Dump == Stage::Facts)
    Result.Dump = dumpFacts(Run.Facts, Work.Request.File, Sources::forCurrentFolder());
  for (const std::unique_ptr<ir::Module> &Pass : Lower.passes()) {
    PhaseTimer Timer(Result.Spent, Phase::Evaluate);
    if (Work.Wants.Dump == Stage::IR)
      Result.Dump += "pass\n" + ir::print(*Pass);
    else if (KeepsStages)
      Result.Passes.push_back(ir::encode(*Pass));
  }
  return Work.Wants.Dump ? std::move(Result) : std::move(Run).check(KeepsStages);
}

std::optional<JobResult> runJobFromIR(const Job &Work, JobResult Lowered, Surroundings *Around) {
  ir::Passes Stored;
  for (const std::string &Bytes : Lowered.Passes)
    if (errorToBool(ir::decode(Bytes).moveInto(Stored.emplace_back())))
      return std::nullopt;
  Analysing Run(Work, Around);
  Run.Result.Parsed = std::move(Lowered.Parsed);
  if (!ir::replay(Stored, Run.Finder))
    return std::nullopt;
  return std::move(Run).check(/*KeepsFacts=*/true);
}

JobResult exportJob(const Job &Work, TreeIndex &Tree) {
  JobResult Result;
  Exporting Reader;
  Lowering Lower(Reader, Result.Spent);
  std::optional<PhaseTimer> Timer(std::in_place, Result.Spent, Phase::Others);
  if (Error Failure = parse(Work.Request, Tree, Lower, Result.Spent).moveInto(Result.Parsed))
    return {.Failure = toString(std::move(Failure))};
  if (!Reader.IsComplete)
    return {.Failure = "it is too large"};
  Lower.passes().front()->IsExport = true;
  Result.Passes.push_back(ir::encode(*Lower.passes().front()));
  Timer.reset();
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
