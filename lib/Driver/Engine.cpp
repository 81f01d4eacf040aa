#include "Driver/Engine.h"
#include "Driver/Collector.h"
#include "Driver/Pipeline.h"
#include "Driver/Suppression/Baselines.h"
#include "Project/Planner.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace launchlint {
namespace {

void rename(std::vector<Finding> &Findings, StringRef From, StringRef To) {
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

/// One request on its way through the planner, the pipeline and the collector.
class Examination {
public:
  /// The parser gets the request's text only if that `IsUnsaved`, since it rules out the cache.
  Examination(const LintRequest &Request, bool IsUnsaved)
      : Request(Request), Source{.File = absolutePath(Request.File, "/"),
                                 .Text = IsUnsaved ? Request.Text : std::nullopt},
        Plans({.Archs = Request.Archs,
               .Checks = Request.Checks,
               .Build = Request.Build,
               .Flags = readCompileFlags(Request.Flags, Request.CommandFolder),
               .Wants = {.Report = Request.WantsInsights, .InputLimits = Request.WantsInsights}}) {}

  Expected<LintAnswer> run(EarlyAnswer Early);

private:
  Error plan();
  std::optional<std::vector<JobResult>> findAll(JobWants Wants);
  LintAnswer answer(std::vector<JobResult> Results, bool WithInsights);

  const LintRequest &Request;
  InputFile Source;
  Planner Plans;
  std::vector<Job> Jobs;
  Baselines Accepted;
  Pipeline Flow;
};

/// Leaves no jobs for a file that is not to be linted.
Error Examination::plan() {
  if (Error Failure = Plans.load())
    return Failure;
  if (Request.Text)
    Plans.tree().setText(Source.File, *Request.Text);
  if (!Request.Command.empty())
    Source.Flags = readCompileCommand(Request.Command, Request.CommandFolder);
  if (Plans.isExcluded(Source.File) || !Plans.tree().holdsGpuCode(Source.File))
    return Error::success();
  if (Error Failure = Plans.plan(Source).moveInto(Jobs))
    return Failure;
  return Accepted.addConfigured(Source.File, Plans);
}

std::optional<std::vector<JobResult>> Examination::findAll(JobWants Wants) {
  std::vector<JobResult> Results;
  for (Job Work : Jobs) {
    Work.Wants = Wants;
    std::optional<JobResult> Kept = Flow.find(Work);
    if (!Kept)
      return std::nullopt;
    Results.push_back(std::move(*Kept));
  }
  return Results;
}

LintAnswer Examination::answer(std::vector<JobResult> Results, bool WithInsights) {
  std::string Real = realPath(Source.File);
  Collector Collected(Plans);
  Sources Files = Sources::forCurrentFolder();
  if (Request.Text) {
    Collected.setText(Source.File, *Request.Text);
    Files.setText(Real, *Request.Text);
  }
  LintAnswer Answer;
  std::vector<InputLimit> Limits;
  std::vector<std::string> Warnings;
  for (auto [Work, Result] : zip_equal(Jobs, Results)) {
    if (!Work.Resources.Object.empty())
      Answer.Objects.push_back(Work.Resources.Object);
    append_range(Limits, Result.InputLimits.value_or(std::vector<InputLimit>()));
    append_range(Warnings, Result.Warnings);
    Collected.add(Work, std::move(Result));
  }
  Answer.Findings = Collected.findings();
  Accepted.removeKnown(Answer.Findings, Files);
  rename(Answer.Findings, Real, Request.File);
  if (WithInsights)
    Answer.Insights = insightsInto(Real, Collected.takeRows(), Limits, Warnings);
  return Answer;
}

Expected<LintAnswer> Examination::run(EarlyAnswer Early) {
  if (Error Failure = plan())
    return Failure;
  if (Jobs.empty())
    return LintAnswer();
  consumeError(Flow.openCache(CacheFolder::usualPlace()));
  if (std::optional<std::vector<JobResult>> Kept = findAll(Jobs.front().Wants))
    return answer(std::move(*Kept), Request.WantsInsights);
  if (Early && Request.WantsInsights)
    if (std::optional<std::vector<JobResult>> Kept = findAll({}))
      Early(answer(std::move(*Kept), /*WithInsights=*/false));

  std::vector<JobResult> Results;
  for (const Job &Work : Jobs) {
    // One at a time, so that no temporary folder is made: this process may be killed.
    Flow.prepare(1);
    Results.push_back(Flow.run(Work));
    if (!Results.back().Failure.empty())
      return createStringError(Results.back().Failure);
  }
  return answer(std::move(Results), Request.WantsInsights);
}

bool isSavedAs(StringRef Text, StringRef File) {
  if (!sys::fs::is_regular_file(File))
    return false;
  std::optional<SourceText> OnDisk = expectedToOptional(readText(File, MaxSourceBytes));
  return OnDisk && OnDisk->Text == Text;
}

} // namespace

Expected<LintAnswer> examineFile(const LintRequest &Request, EarlyAnswer Early) {
  if (!Request.Text)
    return Examination(Request, /*IsUnsaved=*/false).run(Early);
  if (Stamp Before = stampOf(Request.File); isSavedAs(*Request.Text, Request.File)) {
    Expected<LintAnswer> Answer = Examination(Request, /*IsUnsaved=*/false).run(Early);
    // A file that was written meanwhile may have given the answer for another text.
    if (stampOf(Request.File) == Before && isSavedAs(*Request.Text, Request.File))
      return Answer;
    consumeError(Answer.takeError());
  }
  return Examination(Request, /*IsUnsaved=*/true).run(Early);
}

Expected<std::vector<Finding>> lintFile(const LintRequest &Request) {
  Expected<LintAnswer> Answer = examineFile(Request);
  if (!Answer)
    return Answer.takeError();
  return std::move(Answer->Findings);
}

} // namespace launchlint
