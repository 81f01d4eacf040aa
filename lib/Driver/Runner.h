#pragma once

#include "Driver/Collector.h"
#include "Driver/Inputs.h"
#include "Driver/ResultCache.h"
#include "Driver/WorkerPool.h"

namespace launchlint {

struct RunOptions {
  WorkerLimits Workers;
  bool UsesCache = true;
  /// Absolute; empty for the usual place.
  std::string CachePlace;
  uint64_t CacheMegabytes = CacheFolder::DefaultMegabytes;
  bool Verbose = false;
  bool ShowsStats = false;
};

/// Gets the result of every selected file, from the cache or from a worker, into a collector.
class Runner {
public:
  Runner(const RunOptions &Options, Planner &Plans, Collector &Results, Console &Log);

  /// Returns the files that were linted, by themselves or through an includer. A signal that stops
  /// the run ends the process.
  std::vector<const Input *> run(const Selection &Chosen);

private:
  struct Task {
    const Input *Source;
    Job Work;
    /// Counts only if it reads a selected header.
    bool IsIncluder = false;
    /// Kept until the whole batch is done, so that messages come in a fixed order.
    std::string Failure, WantedMacro;
    std::vector<std::string> Details;
    bool Counts = false;
  };

  void plan(const Input &Source, bool IsIncluder, std::vector<Task> &Tasks);
  void runBatch(std::vector<Task> Tasks);
  void runMisses(llvm::ArrayRef<Task *> Misses);
  void runHeaders(llvm::ArrayRef<Input> Selected);
  void finish(Task &Done, JobResult Result, bool WasCached);
  void warnOfBuild();
  bool coverHeaders(const Job &Work, const ParseOutcome &Parsed);
  std::optional<CacheFolder> storeForHeaders(size_t Parses);

  const RunOptions &Options;
  Planner &Plans;
  Collector &Results;
  Console &Log;
  std::optional<CacheFolder> Folder, Temporary;
  ScratchFolder Scratch;
  std::optional<ResultCache> Cache;
  /// The selected headers by their file names, and those that some file has read.
  llvm::StringMap<std::vector<const Input *>> Headers;
  std::set<const Input *> Covered, Linted;
  std::set<std::string> BuildWarnings;
  size_t Finished = 0, Total = 0;
};

} // namespace launchlint
