#include "Driver/Engine.h"
#include "Cache/CacheFolder.h"
#include "Common/InputLimits.h"
#include "Driver/Collector.h"
#include "Driver/RunJob.h"
#include "Driver/Suppression/Baselines.h"
#include "Project/Planner.h"
#include "Support/Paths.h"

using namespace llvm;

namespace launchlint {

static void rename(std::vector<Finding> &Findings, StringRef From, StringRef To) {
  auto Rename = [&](Location &Where) {
    if (Where.File == From)
      Where.File = To;
  };
  for (Finding &Found : Findings) {
    Rename(Found.Where);
    for (Note &Detail : Found.Notes)
      Rename(Detail.Where);
    for (Edit &Change : Found.Fix)
      Rename(Change.Where);
  }
}

Expected<LintAnswer> examineFile(const LintRequest &Request) {
  Planner Plans({.Archs = Request.Archs,
                 .Checks = Request.Checks,
                 .Build = Request.Build,
                 .Flags = readCompileFlags(Request.Flags, Request.CommandFolder),
                 .WantsReport = Request.WantsInsights});
  if (Error Failure = Plans.load())
    return Failure;
  Collector Results(Plans);
  InputFile Source{.File = absolutePath(Request.File, "/"), .Text = Request.Text};
  if (Source.Text) {
    Plans.tree().setText(Source.File, *Source.Text);
    Results.setText(Source.File, *Source.Text);
  }
  if (!Request.Command.empty())
    Source.Flags = readCompileCommand(Request.Command, Request.CommandFolder);
  if (Plans.isExcluded(Source.File) || !Plans.tree().holdsGpuCode(Source.File))
    return LintAnswer();

  Expected<std::vector<Job>> Jobs = Plans.plan(Source);
  if (!Jobs)
    return Jobs.takeError();
  Baselines Accepted;
  if (Error Failure = Accepted.addConfigured(Source.File, Plans))
    return Failure;
  std::optional<CacheFolder> Cache = expectedToOptional(
      CacheFolder::open(CacheFolder::usualPlace(), CacheFolder::DefaultMegabytes));
  LintAnswer Answer;
  std::vector<InputLimit> Limits;
  std::vector<std::string> Warnings;
  for (Job &Work : *Jobs) {
    if (Cache)
      Work.Request.CacheFolder = Cache->headers();
    JobResult Result = runJob(Work, [&](UnitFacts &Facts, const CheckSettings &Settings) {
      if (Request.WantsInsights)
        append_range(Limits, findInputLimits(Facts, Settings, Source.File));
    });
    if (!Result.Failure.empty())
      return createStringError(Result.Failure);
    if (!Work.Resources.Object.empty())
      Answer.Objects.push_back(Work.Resources.Object);
    append_range(Warnings, Result.Warnings);
    Results.add(Work, std::move(Result));
  }
  if (Cache)
    Cache->trimIfDue();
  std::string Real = realPath(Source.File);
  Answer.Findings = Results.findings();
  Sources Files = Sources::forCurrentFolder();
  if (Source.Text)
    Files.setText(Real, *Source.Text);
  Accepted.removeKnown(Answer.Findings, Files);
  rename(Answer.Findings, Real, Request.File);
  if (Request.WantsInsights)
    Answer.Insights = insightsInto(Real, Results.takeRows(), Limits, Warnings);
  return Answer;
}

Expected<std::vector<Finding>> lintFile(const LintRequest &Request) {
  Expected<LintAnswer> Answer = examineFile(Request);
  if (!Answer)
    return Answer.takeError();
  return std::move(Answer->Findings);
}

} // namespace launchlint
