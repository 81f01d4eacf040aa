#include "Driver/Engine.h"
#include "Driver/Causes.h"
#include "Driver/Collector.h"
#include "Driver/Linking/Widening.h"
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

bool isSavedAs(StringRef Text, StringRef File) {
  if (!sys::fs::is_regular_file(File))
    return false;
  std::optional<SourceText> OnDisk = expectedToOptional(readText(File, MaxSourceBytes));
  return OnDisk && OnDisk->Text == Text;
}

/// One request on its way through the planner, the pipeline and the collector.
class Examination {
public:
  /// The parser gets the request's text only if that `IsUnsaved`, since it rules out the cache.
  Examination(const LintRequest &Request, bool IsUnsaved)
      : Request(Request), File(absolutePath(Request.File, "/")),
        Plans({.Archs = Request.Archs,
               .Checks = Request.Checks,
               .Build = Request.Build,
               .Flags = readCompileFlags(Request.Flags, Request.CommandFolder),
               .Wants = {.Report = Request.WantsInsights, .InputLimits = Request.WantsInsights}}),
        Flow(Plans,
             Request.MayFork ? std::optional(WorkerLimits{.Time = NeighbourTime}) : std::nullopt) {
    for (const auto &[Path, Text] : Request.Others)
      if (!isSavedAs(Text, Path))
        (*Chosen.Buffers)[absolutePath(Path, "/")] = Text;
    if (IsUnsaved)
      (*Chosen.Buffers)[File] = *Request.Text;
  }

  Expected<LintAnswer> run(EarlyAnswer Early);

private:
  static constexpr std::chrono::seconds NeighbourTime{60};
  /// Each keystroke may cost a parse of each.
  static constexpr size_t MostAdded = 4;

  Error plan();
  Error addJobs(const InputFile &Source);
  std::optional<std::vector<JobResult>> findAll(JobWants Wants);
  LintAnswer answer(std::vector<JobResult> Results, bool WithInsights);

  const LintRequest &Request;
  std::string File;
  FileSelection Chosen;
  Planner Plans;
  /// The file's own come first.
  std::vector<Job> Jobs;
  Baselines Accepted;
  Pipeline Flow;
};

Error Examination::addJobs(const InputFile &Source) {
  Expected<std::vector<Job>> Planned = Plans.plan(Source);
  if (!Planned)
    return Planned.takeError();
  append_range(Jobs, *Planned);
  return Accepted.addConfigured(Source.File, Plans);
}

/// Leaves no jobs for a file that is not to be linted.
Error Examination::plan() {
  if (Error Failure = Plans.load())
    return Failure;
  if (Request.Text)
    Plans.tree().setText(File, *Request.Text);
  if (Plans.isExcluded(File))
    return Error::success();
  InputFile Source{.File = File, .Overlays = Chosen.Buffers.get()};
  if (!Request.Command.empty())
    Source.Flags = readCompileCommand(Request.Command, Request.CommandFolder);
  bool HoldsGpuCode = Plans.tree().holdsGpuCode(File);
  (kindOf(File).IsHeader ? Chosen.Headers
   : HoldsGpuCode        ? Chosen.Sources
                         : Chosen.HostFiles)
      .push_back(Source);
  consumeError(Flow.openCache(CacheFolder::usualPlace()));
  widen(Chosen, Flow.neighbours(*Chosen.Buffers), Plans, MostAdded);
  if (HoldsGpuCode && Chosen.Includers.empty())
    if (Error Failure = addJobs(Source))
      return Failure;
  for (const InputFile &Other : concat<InputFile>(Chosen.Includers, Chosen.Affected))
    consumeError(addJobs(Other));
  return Error::success();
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
  std::string Real = realPath(File);
  Collector Collected(Plans);
  Sources Files = Sources::forCurrentFolder();
  for (const auto &[Path, Text] : *Chosen.Buffers) {
    Collected.setText(Path, Text);
    Files.setText(realPath(Path), Text);
  }
  if (Request.Text) {
    Collected.setText(File, *Request.Text);
    Files.setText(Real, *Request.Text);
  }
  LintAnswer Answer;
  std::vector<std::string> Warnings;
  for (auto [Work, Result] : zip_equal(Jobs, Results)) {
    if (Work.Request.File != File)
      keepWhatInvolves(Result, {Real});
    if (!Work.Resources.Object.empty())
      Answer.Objects.push_back(Work.Resources.Object);
    append_range(Warnings, Result.Warnings);
    Collected.add(Work, std::move(Result));
  }
  Answer.Findings = Collected.findings();
  Accepted.removeKnown(Answer.Findings, Files);
  groupByCause(Answer.Findings);
  rename(Answer.Findings, Real, Request.File);
  if (WithInsights)
    Answer.Insights = insightsInto(Real, Collected.takeRows(), Collected.limits(), Warnings);
  return Answer;
}

Expected<LintAnswer> Examination::run(EarlyAnswer Early) {
  if (Error Failure = plan())
    return Failure;
  if (Jobs.empty())
    return LintAnswer();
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
    if (!Results.back().Failure.empty() && Work.Request.File == File)
      return createStringError(Results.back().Failure);
  }
  return answer(std::move(Results), Request.WantsInsights);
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
