#include "Driver/Runner.h"
#include "Driver/Wire.h"
#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include <csignal>

using namespace llvm;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace launchlint {

Runner::Runner(const RunOptions &Options, Planner &Plans, Collector &Results, Console &Log)
    : Options(Options), Plans(Plans), Results(Results), Log(Log) {
  if (!Options.UsesCache)
    return;
  bool IsUsual = Options.CachePlace.empty();
  Expected<CacheFolder> Opened = CacheFolder::open(
      IsUsual ? CacheFolder::usualPlace() : Options.CachePlace, Options.CacheMegabytes);
  if (Opened)
    Cache.emplace(Folder.emplace(std::move(*Opened)));
  else if (std::string Cause = toString(Opened.takeError()); Options.Verbose || !IsUsual)
    Log.warning("running without a cache: " + Cause);
}

/// Without a cache, the files of one run still share their parsed headers.
std::optional<CacheFolder> Runner::storeForHeaders(size_t Parses) {
  if (Parses > 1 && !Temporary && !(Folder && Folder->isWritable()))
    Temporary = expectedToOptional(Scratch.open(Options.CacheMegabytes));
  return Temporary ? Temporary : Folder;
}

void Runner::plan(const Input &Source, bool IsIncluder, std::vector<Task> &Tasks) {
  Expected<std::vector<Job>> Jobs = Plans.plan(Source);
  if (!Jobs)
    return Log.error(toString(Jobs.takeError()));
  for (Job &Work : *Jobs)
    Tasks.push_back({.Source = &Source, .Work = std::move(Work), .IsIncluder = IsIncluder});
}

bool Runner::coverHeaders(const Job &Work, const ParseOutcome &Parsed) {
  bool ReadsOne = false;
  for (StringRef File : Parsed.FilesRead) {
    auto Named = Headers.find(path::filename(File));
    // Launches in system headers are not judged.
    if (Named == Headers.end() || any_of(Work.Request.SystemIncludeFolders,
                                         [&](StringRef System) { return isWithin(File, System); }))
      continue;
    for (const Input *Header : Named->second)
      if (fs::equivalent(File, Header->File)) {
        Covered.insert(Header);
        ReadsOne = true;
      }
  }
  return ReadsOne;
}

static std::string describe(const Job &Work, bool WasCached) {
  const ParseRequest &Request = Work.Request;
  std::string Text = Request.File + ": " + (Request.Dialect == Vendor::Amd ? "HIP" : "CUDA") +
                     " for " + targetList(Request.Targets) + " from " + Work.TargetSource;
  for (const std::string &Flag : flagsOf(Request).forClang())
    Text += " " + Flag;
  return Text + (WasCached ? " (cached)" : "");
}

void Runner::finish(Task &Done, JobResult Result, bool WasCached) {
  Log.progress(++Finished, Total);
  if (Options.Verbose) {
    Done.Details = {describe(Done.Work, WasCached)};
    append_range(Done.Details, Result.Parsed.Problems);
  }
  if (const std::string &File = Done.Source->File; !Result.Failure.empty()) {
    Done.Failure = (Result.Failure.starts_with(File) ? "" : File + ": ") + Result.Failure;
    return;
  }
  Done.WantedMacro = Result.Parsed.WantedMacro;
  Done.Counts = coverHeaders(Done.Work, Result.Parsed) || !Done.IsIncluder;
  if (!Done.Counts)
    return;
  BuildWarnings.insert(Result.Warnings.begin(), Result.Warnings.end());
  Results.add(Done.Work, std::move(Result));
}

/// One edit to a header can make every object stale.
void Runner::warnOfBuild() {
  constexpr size_t MostShown = 5;
  size_t Shown = Options.Verbose ? BuildWarnings.size() : std::min(BuildWarnings.size(), MostShown);
  std::for_each_n(BuildWarnings.begin(), Shown, [&](StringRef Text) { Log.warning(Text); });
  if (size_t Rest = BuildWarnings.size() - Shown)
    Log.note(Twine(Rest) + " more about the build's logs and objects; --verbose shows them");
}

void Runner::runMisses(ArrayRef<Task *> Misses) {
  std::optional<CacheFolder> Store = storeForHeaders(Misses.size());
  int64_t Started = fileClockNow();
  auto Run = [&](size_t Position) {
    const Job &Work = Misses[Position]->Work;
    Job WithStore = Work;
    if (Store)
      WithStore.Request.CacheFolder = Store->headers();
    JobResult Result = runJob(WithStore);
    if (Cache) {
      // A cache inside the project is listed with it, and must not make its own entries stale.
      erase_if(Result.Parsed.FoldersListed,
               [&](StringRef Path) { return isWithin(Path, Folder->root()); });
      Cache->keep(Work, Result, Started);
    }
    if (Store)
      Store->trimIfDue();
    return encodeResult(Result);
  };
  auto Done = [&](size_t Position, Expected<std::string> Reply) {
    JobResult Failed{.Failure = Reply ? "the result was garbled" : toString(Reply.takeError())};
    finish(*Misses[Position], Reply ? decodeResult(*Reply).value_or(Failed) : Failed, false);
  };
  outs().flush();
  if (int Signal = runInWorkers(Misses.size(), Options.Workers, Run, Done)) {
    Log.clearProgress();
    Scratch.remove();
    std::raise(Signal);
    std::_Exit(128 + Signal);
  }
  if (Folder && Misses.size() > 1)
    Folder->trim();
}

void Runner::runBatch(std::vector<Task> Tasks) {
  Log.reportAll(Plans.builds().errors(), Plans.Warnings);
  Total += Tasks.size();
  std::vector<Task *> Misses;
  for (Task &Next : Tasks) {
    if (std::optional<JobResult> Kept = Cache ? Cache->find(Next.Work) : std::nullopt)
      finish(Next, std::move(*Kept), true);
    else
      Misses.push_back(&Next);
  }
  if (!Misses.empty())
    runMisses(Misses);
  for (const Task &Next : Tasks) {
    for (const std::string &Detail : Next.Details)
      Log.note(Detail);
    if (!Next.Failure.empty())
      Log.error(Next.Failure);
    if (Next.Counts && !Next.WantedMacro.empty())
      Log.warning(
          formatv("launches that need the macro {0} were left out; pass -D{0} to check them",
                  Next.WantedMacro));
    if (Next.Counts)
      Linted.insert(Next.Source);
  }
}

/// The outermost headers go first, because they cover others in turn.
void Runner::runHeaders(ArrayRef<Input> Selected) {
  std::vector<const Input *> Pending;
  for (const Input &Header : Selected)
    Pending.push_back(&Header);
  while (true) {
    erase_if(Pending, [&](const Input *Header) { return Covered.contains(Header); });
    if (Pending.empty())
      return;
    std::vector<std::string> Files;
    for (const Input *Header : Pending)
      Files.push_back(Header->File);
    IncluderIndex Index(Plans.tree(), Files);
    std::vector<const Input *> Outermost, Inner;
    for (const Input *Header : Pending)
      (Index.directIncluders(Header->File).empty() ? Outermost : Inner).push_back(Header);
    // In a cycle any header will do.
    if (Outermost.empty()) {
      Outermost.push_back(Inner.back());
      Inner.pop_back();
    }
    std::vector<Task> Tasks;
    for (const Input *Header : Outermost)
      plan(*Header, false, Tasks);
    Pending = std::move(Inner);
    runBatch(std::move(Tasks));
  }
}

std::vector<const Input *> Runner::run(const Selection &Chosen) {
  for (const Input &Header : Chosen.Headers)
    Headers[path::filename(Header.File)].push_back(&Header);
  std::vector<Task> Tasks;
  for (const Input &Source : Chosen.Sources)
    plan(Source, false, Tasks);
  for (const Input &Source : Chosen.Includers)
    plan(Source, true, Tasks);
  runBatch(std::move(Tasks));
  runHeaders(Chosen.Headers);
  Log.clearProgress();
  warnOfBuild();

  std::vector<const Input *> Files;
  for (const Input &Source : concat<const Input>(Chosen.Sources, Chosen.Includers, Chosen.Headers))
    if (Linted.contains(&Source) || Covered.contains(&Source))
      Files.push_back(&Source);
  return Files;
}

} // namespace launchlint
