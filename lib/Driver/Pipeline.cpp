#include "Driver/Pipeline.h"
#include "Driver/RunJob.h"

using namespace llvm;

namespace launchlint {

Error Pipeline::openCache(StringRef Place) {
  Expected<CacheFolder> Opened = CacheFolder::open(Place, CacheMegabytes);
  if (!Opened)
    return Opened.takeError();
  Results.emplace(Folder.emplace(std::move(*Opened)), Tree);
  return Error::success();
}

std::optional<JobResult> Pipeline::find(const Job &Work) {
  std::optional<JobResult> Kept = Results ? Results->find(Work) : std::nullopt;
  if (!Kept || (Work.Wants.Report && !Kept->Facts.empty()) ||
      (Work.Wants.InputLimits && !Kept->InputLimits))
    return std::nullopt;
  return Kept;
}

void Pipeline::prepare(size_t Jobs) {
  // Without a cache, the files of one run still share their parsed headers.
  if (Jobs > 1 && !Temporary && !(Folder && Folder->isWritable()))
    Temporary = expectedToOptional(Scratch.open(CacheMegabytes));
  Started = fileClockNow();
}

/// The facts in the cache are enough for a report, but not for the judge.
std::optional<JobResult> Pipeline::withRowsFromFacts(const Job &Work) {
  if (!Results || !Work.Wants.Report || Work.Wants.InputLimits)
    return std::nullopt;
  std::optional<JobResult> Kept = Results->find(Work);
  if (!Kept || !addRows(Work, *Kept))
    return std::nullopt;
  return Kept;
}

JobResult Pipeline::run(const Job &Work) {
  const std::optional<CacheFolder> &ForHeaders = Temporary ? Temporary : Folder;
  std::optional<JobResult> Result = withRowsFromFacts(Work);
  if (!Result && Results)
    if (std::optional<JobResult> Lowered = Results->find(Work, ResultCache::Entry::IR))
      Result = runJobFromIR(Work, std::move(*Lowered));
  if (!Result) {
    Job WithHeaders = Work;
    if (ForHeaders)
      WithHeaders.Request.CacheFolder = ForHeaders->headers();
    Result = runJob(WithHeaders, Tree, /*KeepsStages=*/Results && Work.Request.Overlays.empty());
    if (Results && !Result->Passes.empty())
      Results->keep(Work, {.Parsed = Result->Parsed, .Passes = std::exchange(Result->Passes, {})},
                    Started, ResultCache::Entry::IR);
  }
  if (Results)
    Results->keep(Work, *Result, Started);
  if (ForHeaders)
    ForHeaders->trimIfDue();
  Result->Facts.clear();
  return std::move(*Result);
}

void Pipeline::trim() const {
  if (Folder)
    Folder->trim();
}

} // namespace launchlint
