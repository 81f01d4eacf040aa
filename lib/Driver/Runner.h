#pragma once

#include "Driver/Collector.h"
#include "Driver/FileSelection.h"
#include "Driver/Pipeline.h"
#include "Driver/WorkerPool.h"
#include "Output/Stats.h"
#include <deque>

namespace launchlint {

struct RunOptions {
  WorkerLimits Workers;
  bool UsesCache = true;
  /// Absolute; empty for the usual place.
  std::string CachePlace;
  uint64_t CacheMegabytes = CacheFolder::DefaultMegabytes;
  bool Verbose = false;
  bool ShowsStats = false;
  /// Told, as a long run goes on, that the files whose paths sort before this one are finished.
  /// An interrupt finishes them all, and gives no path.
  std::function<void(std::optional<llvm::StringRef>)> OnFinished;
  /// Told of each result that counts.
  std::function<void(const InputFile &, const JobResult &)> OnResult;
};

/// Takes every selected file through the pipeline, in worker processes, and into a collector.
class Runner {
public:
  Runner(const RunOptions &Options, Planner &Plans, Collector &Results, Console &Log);

  /// Adds to a selection what linking needs.
  void widen(FileSelection &Chosen);
  /// Returns the files that were linted, by themselves or through an includer. A signal that stops
  /// the run ends the process.
  std::vector<const InputFile *> run(const FileSelection &Chosen);

private:
  /// An includer counts only if it reads a selected header.
  enum class Role : uint8_t { Selected, Includer, Affected };

  struct Task {
    const InputFile *Source;
    Job Work;
    Role Has = Role::Selected;
    /// Kept until the whole batch is done, so that messages come in a fixed order.
    std::string Failure, WantedMacro;
    std::vector<std::string> Details;
    bool Counts = false;
    /// The first file, by path, in which it may find something.
    std::string FirstFile;
  };

  void plan(const InputFile &Source, Role Has, std::deque<Task> &Tasks);
  void runBatch(std::deque<Task> Tasks);
  bool isKept(Task &Next);
  void runMisses(llvm::ArrayRef<Task *> Misses);
  void forecast(std::vector<Task *> &Misses, std::deque<Task> &Tasks);
  void runHeaders();
  void finish(Task &Done, JobResult Result, bool WasCached);
  void warnOfBuild();
  void warnOfLinks();
  void markFinished(const std::string &File);
  bool coverHeaders(const Job &Work, const ParseOutcome &Parsed);

  const RunOptions &Options;
  Planner &Plans;
  Collector &Results;
  Console &Log;
  Pipeline Flow;

  /// The selected headers that may still have to be linted by themselves.
  std::vector<const InputFile *> Waiting;
  /// All the selected headers by their real paths, and the last parts of their paths.
  llvm::StringMap<const InputFile *> Headers;
  llvm::StringSet<> HeaderNames;
  /// While findings are shown early: the first files of the unfinished tasks, and the headers in
  /// `Held`.
  std::multiset<std::string> Unfinished;
  std::set<const InputFile *> Held;
  std::set<const InputFile *> Covered, Linted;
  const std::set<std::string> *Involved = nullptr;
  std::set<std::string> BuildWarnings;
  /// The files that could not be linked, with their causes; those that have parse errors; and those
  /// for which too many others would have been read.
  std::set<std::string> Unlinked, Broken, Cut;
  /// By a switch such as `USE_CUDA`: the files that were not trusted whole for want of it, and
  /// those that were read with it for their callers.
  std::map<std::string, std::set<std::string>> ByWantedMacro, BySwitch;
  std::vector<FileEffort> Efforts;
  bool MayForecast = true;
  size_t Finished = 0, Total = 0;
};

} // namespace launchlint
