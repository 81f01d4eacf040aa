#include "Driver/Runner.h"
#include "Cache/JobWire.h"
#include "Driver/Linking/Widening.h"
#include "Project/IncludeReach.h"
#include "Support/Paths.h"
#include "Support/Text.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include <csignal>

using namespace llvm;
namespace path = llvm::sys::path;

namespace launchlint {

Runner::Runner(const RunOptions &Options, Planner &Plans, Collector &Results, Console &Log)
    : Options(Options), Plans(Plans), Results(Results), Log(Log),
      Flow(Plans, Options.Workers, Options.CacheMegabytes) {
  if (!Options.UsesCache)
    return;
  bool IsUsual = Options.CachePlace.empty();
  std::string Cause =
      toString(Flow.openCache(IsUsual ? CacheFolder::usualPlace() : Options.CachePlace));
  if (!Cause.empty() && (Options.Verbose || !IsUsual))
    Log.warning("running without a cache: " + Cause);
}

void Runner::widen(FileSelection &Chosen) {
  constexpr size_t MostAdded = 32;
  for (std::string &File :
       launchlint::widen(Chosen, Flow.neighbours(*Chosen.Buffers), Plans, MostAdded))
    Cut.insert(std::move(File));
}

void Runner::plan(const InputFile &Source, Role Has, std::deque<Task> &Tasks) {
  Expected<std::vector<Job>> Jobs = Plans.plan(Source);
  if (!Jobs && Has == Role::Affected)
    return void(Unlinked.insert(toString(Jobs.takeError())));
  if (!Jobs)
    return Log.error(toString(Jobs.takeError()));
  for (Job &Work : *Jobs)
    Tasks.push_back({.Source = &Source, .Work = std::move(Work), .Has = Has});
}

void Runner::markFinished(const std::string &File) {
  if (auto One = Unfinished.find(File); One != Unfinished.end())
    Unfinished.erase(One);
}

bool Runner::coverHeaders(const Job &Work, const ParseOutcome &Parsed) {
  bool ReadsOne = false;
  for (StringRef File : Parsed.FilesRead) {
    // Launches in system headers are not judged.
    if (!HeaderNames.contains(path::filename(File)) ||
        any_of(Work.Request.SystemIncludeFolders,
               [&](StringRef System) { return isWithin(File, System); }))
      continue;
    std::string Real = realPath(File);
    if (const InputFile *Header = Headers.lookup(Real)) {
      if (Covered.insert(Header).second && Held.erase(Header))
        markFinished(Real);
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
  if (Options.ShowsStats)
    Efforts.push_back(
        {Log.shortened(Done.Source->File), WasCached ? std::nullopt : std::optional(Result.Spent)});
  if (Options.Verbose) {
    Done.Details = {describe(Done.Work, WasCached)};
    append_range(Done.Details, Result.Parsed.Problems);
    for (const NeighbourUse &Use : Result.Links.Used)
      Done.Details.push_back(Done.Source->File + ": linked with " + Use.File);
  }
  if (const std::string &File = Done.Source->File; !Result.Failure.empty()) {
    Done.Failure = (Result.Failure.starts_with(File) ? "" : File + ": ") + Result.Failure;
    if (Done.Has == Role::Affected)
      Unlinked.insert(std::exchange(Done.Failure, ""));
    return;
  }
  Done.WantedMacro = Result.Parsed.WantedMacro;
  if (Done.Has == Role::Affected) {
    keepWhatInvolves(Result, *Involved);
  } else {
    Done.Counts = coverHeaders(Done.Work, Result.Parsed) || Done.Has == Role::Selected;
    if (!Done.Counts)
      return;
  }
  Unlinked.insert(Result.Links.Failures.begin(), Result.Links.Failures.end());
  Broken.insert(Result.Links.Broken.begin(), Result.Links.Broken.end());
  for (const NeighbourUse &Use : Result.Links.Used)
    if (!Use.WantedMacro.empty())
      ByWantedMacro[Use.WantedMacro].insert(Use.File);
  if (!Result.Links.Switch.empty())
    BySwitch[Result.Links.Switch].insert(Done.Source->File);
  if (Result.Links.WasCut)
    Cut.insert(Done.Source->File);
  BuildWarnings.insert(Result.Warnings.begin(), Result.Warnings.end());
  if (Options.OnResult)
    Options.OnResult(*Done.Source, Result);
  // The summary names no targets that nothing was said about.
  if (Done.Counts || !Result.Findings.empty() || !Result.Sites.empty())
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

void Runner::warnOfLinks() {
  for (StringRef Failure : Unlinked)
    Log.warning("not linked: " + Failure);
  auto Named = [&](const std::set<std::string> &Files) {
    constexpr size_t MostShown = 5;
    std::vector<std::string> Shown(Files.begin(), Files.end());
    if (!Options.Verbose && Shown.size() > MostShown + 1) {
      Shown.resize(MostShown);
      Shown.push_back(std::to_string(Files.size() - MostShown) + " more");
    }
    return listed(Shown);
  };
  if (!Broken.empty())
    Log.note("linked only as far as it parses: " + Named(Broken));
  for (const auto &[Macro, Files] : ByWantedMacro)
    Log.note(formatv("code that depends on {0} is not trusted until -D{0} or -U{0} is given: {1}",
                     Macro, Named(Files)));
  for (const auto &[Macro, Files] : BySwitch)
    Log.note(
        formatv("read with -D{0}, as their launches or callers need it: {1}", Macro, Named(Files)));
  if (!Cut.empty())
    Log.note("linked with the nearest files only, as there are too many: " + Named(Cut));
}

/// Orders the tasks so that the files which come first in the output are finished first, and
/// takes in the headers that nothing can include.
void Runner::forecast(std::vector<Task *> &Misses, std::deque<Task> &Tasks) {
  IncludeReach Reach(Plans.tree(), Flow.tree());
  StringSet<> Included;
  bool MayIncludeAny = false;
  auto FirstFileOf = [&](const ParseRequest &Request) {
    auto [Files, IsComplete] = Reach.filesOf(Request);
    Included.insert_range(drop_begin(Files));
    MayIncludeAny |= !IsComplete;
    StringRef First = IsComplete ? Files.front() : "";
    for (StringRef File : Files)
      if (File < First && Plans.tree().holdsGpuCode(File))
        First = File;
    return First.str();
  };
  for (Task *Next : Misses)
    Next->FirstFile = FirstFileOf(Next->Work.Request);

  erase_if(Waiting, [&](const InputFile *Header) { return Covered.contains(Header); });
  for (const InputFile *Header : Waiting)
    FirstFileOf({.File = Header->File, .ProjectRoot = Plans.projectRoot(*Header)});
  size_t Planned = Tasks.size();
  erase_if(Waiting, [&](const InputFile *Header) {
    std::string File = realPath(Header->File);
    if (MayIncludeAny || Included.contains(File)) {
      // Until a file has read it, it may have to be linted after all the others.
      Unfinished.insert(File);
      Held.insert(Header);
      return false;
    }
    plan(*Header, Role::Selected, Tasks);
    return true;
  });
  for (Task &Added : drop_begin(Tasks, Planned)) {
    ++Total;
    if (isKept(Added))
      continue;
    Added.FirstFile = FirstFileOf(Added.Work.Request);
    Misses.push_back(&Added);
  }
  sort(Misses, [](const Task *A, const Task *B) {
    return std::tie(A->FirstFile, A->Source->File) < std::tie(B->FirstFile, B->Source->File);
  });
  for (const Task *Next : Misses)
    Unfinished.insert(Next->FirstFile);
}

/// Finishes the task if the cache has all that it needs.
bool Runner::isKept(Task &Next) {
  std::optional<JobResult> Kept = Flow.find(Next.Work);
  if (!Kept)
    return false;
  finish(Next, std::move(*Kept), true);
  return true;
}

void Runner::runMisses(ArrayRef<Task *> Misses) {
  Flow.prepare(Misses.size());
  auto Run = [&](size_t Position) { return encodeResult(Flow.run(Misses[Position]->Work)); };
  auto Done = [&](size_t Position, Expected<std::string> Reply) {
    JobResult Result = resultOf(std::move(Reply));
    bool IsReused = Result.IsReused;
    finish(*Misses[Position], std::move(Result), IsReused);
    markFinished(Misses[Position]->FirstFile);
    if (!Unfinished.empty())
      Options.OnFinished(*Unfinished.begin());
  };
  outs().flush();
  if (int Signal = runInWorkers(Misses.size(), Options.Workers, Run, Done)) {
    Log.clearProgress();
    if (Options.OnFinished)
      Options.OnFinished(std::nullopt);
    Flow.removeTemporaryFiles();
    std::raise(Signal);
    std::_Exit(128 + Signal);
  }
  if (Misses.size() > 1)
    Flow.trim();
}

void Runner::runBatch(std::deque<Task> Tasks) {
  Log.reportAll(Plans.builds().errors(), Plans.Warnings);
  Total += Tasks.size();
  std::vector<Task *> Misses;
  for (Task &Next : Tasks)
    if (!isKept(Next))
      Misses.push_back(&Next);
  if (Options.OnFinished && Misses.size() > 1 && MayForecast)
    forecast(Misses, Tasks);
  if (!Misses.empty())
    runMisses(Misses);
  Unfinished.clear();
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
void Runner::runHeaders() {
  MayForecast = false;
  std::vector<const InputFile *> Pending = std::move(Waiting);
  while (true) {
    erase_if(Pending, [&](const InputFile *Header) { return Covered.contains(Header); });
    if (Pending.empty())
      return;
    std::vector<std::string> Files;
    for (const InputFile *Header : Pending)
      Files.push_back(Header->File);
    IncluderIndex Index(Plans.tree(), Files);
    std::vector<const InputFile *> Outermost, Inner;
    for (const InputFile *Header : Pending)
      (Index.directIncluders(Header->File).empty() ? Outermost : Inner).push_back(Header);
    // In a cycle any header will do.
    if (Outermost.empty()) {
      Outermost.push_back(Inner.back());
      Inner.pop_back();
    }
    std::deque<Task> Tasks;
    for (const InputFile *Header : Outermost)
      plan(*Header, Role::Selected, Tasks);
    Pending = std::move(Inner);
    runBatch(std::move(Tasks));
  }
}

std::vector<const InputFile *> Runner::run(const FileSelection &Chosen) {
  append_range(Waiting, make_pointer_range(Chosen.Headers));
  for (const InputFile &Header : concat<const InputFile>(Chosen.Headers, Chosen.HostFiles)) {
    Headers[realPath(Header.File)] = &Header;
    HeaderNames.insert(path::filename(Header.File));
  }
  std::deque<Task> Tasks;
  for (const InputFile &Source : Chosen.Sources)
    plan(Source, Role::Selected, Tasks);
  for (const InputFile &Source : Chosen.Includers)
    plan(Source, Role::Includer, Tasks);
  for (const InputFile &Source : Chosen.Affected)
    plan(Source, Role::Affected, Tasks);
  Involved = &Chosen.Involved;
  runBatch(std::move(Tasks));
  runHeaders();
  Log.clearProgress();
  warnOfBuild();
  warnOfLinks();
  if (Options.ShowsStats)
    for (const std::string &Line : statsTable(std::move(Efforts)))
      Log.line(Line);

  std::vector<const InputFile *> Files;
  for (const InputFile &Source :
       concat<const InputFile>(Chosen.Sources, Chosen.Includers, Chosen.Headers, Chosen.HostFiles))
    if (Linted.contains(&Source) || Covered.contains(&Source))
      Files.push_back(&Source);
  return Files;
}

} // namespace launchlint
