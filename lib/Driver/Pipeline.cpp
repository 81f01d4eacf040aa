#include "Driver/Pipeline.h"
#include "Cache/JobWire.h"
#include "Driver/Linking/JobLinks.h"
#include "Driver/RunJob.h"
#include "Support/Turn.h"

using namespace llvm;

namespace launchlint {

Error Pipeline::openCache(StringRef Place) {
  Expected<CacheFolder> Opened = CacheFolder::open(Place, CacheMegabytes);
  if (!Opened)
    return Opened.takeError();
  Results.emplace(Folder.emplace(std::move(*Opened)), Tree);
  return Error::success();
}

Neighbours &Pipeline::neighbours(const Neighbours::Overlays &Given) {
  if (auto Known = Projects.find(Given); Known != Projects.end())
    return Known->second;
  return Projects
      .try_emplace(Given, Plans, Given, Folder ? &*Folder : nullptr,
                   std::bind_front(&Pipeline::exportOf, this))
      .first->second;
}

std::optional<JobResult> Pipeline::findLinked(const Job &Work, bool MayParse) {
  std::optional<JobResult> Kept = Results ? Results->find(Work) : std::nullopt;
  if (Kept && !stillHolds(Kept->Links, neighbours(Work.Request.Overlays), Work, MayParse))
    return std::nullopt;
  return Kept;
}

std::optional<JobResult> Pipeline::find(const Job &Work) {
  std::optional<JobResult> Kept = findLinked(Work, /*MayParse=*/false);
  if (!Kept || (Work.Wants.Report && !Kept->Facts.empty()) ||
      (Work.Wants.InputLimits && !Kept->InputLimits))
    return std::nullopt;
  return Kept;
}

void Pipeline::prepare(size_t Jobs) {
  // Without a cache, the files of one run still share their parsed headers.
  if (Jobs > 1 && !Temporary && !(Folder && Folder->isWritable())) {
    Temporary = expectedToOptional(Scratch.open(CacheMegabytes));
    if (Temporary)
      TemporaryResults.emplace(*Temporary, Tree);
  }
  Started = fileClockNow();
}

Job Pipeline::withHeaders(Job Work) const {
  if (const std::optional<CacheFolder> &ForHeaders = Temporary ? Temporary : Folder)
    Work.Request.CacheFolder = ForHeaders->headers();
  return Work;
}

JobResult Pipeline::exportApart(const Neighbours::Overlays &Given, StringRef Order) {
  // The job that waits must outlive it.
  WorkerLimits Limits = *Isolation;
  Limits.Time = (Limits.Time + std::chrono::seconds(1)) / 2;
  auto Export = [this, Project = &neighbours(Given)](StringRef Request) {
    Expected<Job> Work = Project->jobFor(Request);
    return encodeResult(Work ? exportJob(withHeaders(*Work), Tree)
                             : JobResult{.Failure = toString(Work.takeError())});
  };
  renewTimeLimit();
  Assistant &Exporter = Exporters.try_emplace(Given, Limits, Export).first->second;
  JobResult Result = resultOf(Exporter.ask(Order.str()));
  renewTimeLimit();
  TimeOfExporters += Result.Spent.totalTime();
  return Result;
}

std::optional<JobResult> Pipeline::exportOf(const Job &Work, StringRef Order, bool MayParse) {
  for (std::optional<ResultCache> *Cache : {&Results, &TemporaryResults})
    if (std::optional<JobResult> Kept =
            *Cache ? (*Cache)->find(Work, ResultCache::Entry::IR) : std::nullopt)
      return Kept;
  if (!MayParse)
    return std::nullopt;
  // Files of one program climb to the same callers in the same order.
  std::optional<ResultCache> &Cache = TemporaryResults ? TemporaryResults : Results;
  std::optional<Turn> Exporting;
  if (Cache) {
    renewTimeLimit();
    Exporting.emplace(Cache->pathOf(Work, ResultCache::Entry::IR));
    if (std::optional<JobResult> Kept = Cache->find(Work, ResultCache::Entry::IR))
      return Kept;
  }
  JobResult Result =
      Isolation ? exportApart(Work.Request.Overlays, Order) : exportJob(withHeaders(Work), Tree);
  if (Cache)
    Cache->keep(Work, Result, Started, ResultCache::Entry::IR);
  return Result;
}

/// The facts in the cache are enough for a report, but not for the judge.
std::optional<JobResult> Pipeline::reuse(const Job &Work) {
  std::optional<JobResult> Kept = findLinked(Work, /*MayParse=*/true);
  if (!Kept || (Work.Wants.InputLimits && !Kept->InputLimits))
    return std::nullopt;
  if (Work.Wants.Report && !Kept->Facts.empty())
    return addRows(Work, *Kept) ? Kept : std::nullopt;
  Kept->IsReused = true;
  return Kept;
}

JobResult Pipeline::analyse(const Job &Work, Surroundings *Around) {
  if (std::optional<JobResult> Lowered =
          Results ? Results->find(Work, ResultCache::Entry::IR) : std::nullopt)
    if (std::optional<JobResult> Result = runJobFromIR(Work, std::move(*Lowered), Around))
      return std::move(*Result);
  bool KeepsStages = Results && !Work.Request.Overlays.contains(Work.Request.File);
  JobResult Result = runJob(withHeaders(Work), Tree, KeepsStages, Around);
  if (Results && !Result.Passes.empty())
    Results->keep(Work, {.Parsed = Result.Parsed, .Passes = std::exchange(Result.Passes, {})},
                  Started, ResultCache::Entry::IR);
  return Result;
}

/// For an earlier reading that decided how this one was made.
static void addDependencies(ParseOutcome &Into, const ParseOutcome &Earlier) {
  auto Add = [&](auto List) {
    append_range(Into.*List, Earlier.*List);
    llvm::sort(Into.*List);
    (Into.*List).erase(llvm::unique(Into.*List), (Into.*List).end());
  };
  Add(&ParseOutcome::FilesRead);
  Add(&ParseOutcome::FilesMissed);
  Add(&ParseOutcome::FoldersListed);
  Add(&ParseOutcome::Searches);
}

/// `Switch` is empty if the job is to do without.
static Job settledOn(Job Work, const std::string &Switch) {
  if (!Switch.empty())
    Work.Request.MacroFlags.push_back("-D" + Switch);
  Work.Request.StopsForSwitch = false;
  return Work;
}

/// A run may show that it must be made again: without a file that cannot be followed, with the
/// switch for GPU support that a launch or a caller needs, or without that after all.
JobResult Pipeline::analyseLinked(const Job &Work) {
  std::optional<std::string> Switch;
  std::optional<Job> Settled;
  std::vector<LinkRecord> Abandoned;
  ParseOutcome Earlier;
  bool IsForLaunches = false;
  while (true) {
    JobLinks Links(neighbours(Work.Request.Overlays), Work, Switch);
    Links.KeepsSwitch = IsForLaunches;
    JobResult Result = analyse(Settled ? *Settled : Work, Work.Request.IsLinked ? &Links : nullptr);
    if (Links.dropLacking())
      continue;
    Links.recordIn(Result);
    const GpuSwitches &Own = Result.Parsed.Switches;
    std::string Needed = Own.Needed.empty() ? Links.neededSwitch() : Own.Needed;
    bool LacksIt = !Settled && Own.lacksOnly(Needed);
    if (!Needed.empty() &&
        (Links.hasRivalSwitch() || (!LacksIt && !Own.fits(Needed, Settled.has_value())))) {
      Abandoned.push_back(std::move(Result.Links));
      Switch = "";
      Settled = settledOn(Work, "");
    } else if (LacksIt || Links.hasMissedSwitch()) {
      Switch = Needed;
      if (LacksIt)
        Settled = settledOn(Work, Needed);
    } else {
      Result.Links.Abandoned = std::move(Abandoned);
      if (Settled)
        addDependencies(Result.Parsed, Earlier);
      return Result;
    }
    IsForLaunches = !Own.Needed.empty();
    addDependencies(Earlier, Result.Parsed);
  }
}

JobResult Pipeline::run(const Job &Work) {
  std::optional<JobResult> Result = reuse(Work);
  if (!Result)
    Result = analyseLinked(Work);
  bool IsReused = std::exchange(Result->IsReused, false);
  if (Results)
    Results->keep(Work, *Result, Started);
  if (const std::optional<CacheFolder> &Used = Temporary ? Temporary : Folder)
    Used->trimIfDue();
  Result->Facts.clear();
  Result->IsReused = IsReused;
  Result->Spent.Microseconds[size_t(Phase::Others)] = std::exchange(TimeOfExporters, 0);
  return std::move(*Result);
}

void Pipeline::trim() const {
  if (Folder)
    Folder->trim();
}

} // namespace launchlint
