#pragma once

#include "Cache/ResultCache.h"
#include "Driver/Linking/Neighbours.h"
#include "Driver/WorkerPool.h"
#include "Frontend/Preprocess/TreeIndex.h"

namespace launchlint {

class Surroundings;

/// The one way from a job to its result, for the command, the language server and clang-tidy:
/// `find` it in the cache, or else `run` the job, which leaves it there.
class Pipeline {
public:
  /// With `Isolation`, the files that a job is linked with are parsed in another process.
  Pipeline(Planner &Plans, std::optional<WorkerLimits> Isolation,
           uint64_t CacheMegabytes = CacheFolder::DefaultMegabytes)
      : Plans(Plans), Isolation(Isolation), CacheMegabytes(CacheMegabytes) {}

  /// Until this has succeeded, nothing is found or kept.
  llvm::Error openCache(llvm::StringRef Place);

  /// Absent unless the cache has all that the job wants.
  std::optional<JobResult> find(const Job &Work);

  /// To be called before that many jobs are run, and before forking to run them.
  void prepare(size_t Jobs);
  JobResult run(const Job &Work);

  /// Brings the cache down to its size. `run` does so only every few seconds.
  void trim() const;
  /// For a process that is about to end without running destructors.
  void removeTemporaryFiles() { Scratch.remove(); }

  TreeIndex &tree() { return Tree; }
  /// To be called after `openCache`.
  Neighbours &neighbours(const Neighbours::Overlays &Given);

private:
  std::optional<JobResult> findLinked(const Job &Work, bool MayParse);
  std::optional<JobResult> reuse(const Job &Work);
  JobResult analyse(const Job &Work, Surroundings *Around);
  JobResult analyseLinked(const Job &Work);
  std::optional<JobResult> exportOf(const Job &Work, llvm::StringRef Order, bool MayParse);
  JobResult exportApart(const Neighbours::Overlays &Given, llvm::StringRef Order);
  Job withHeaders(Job Work) const;

  Planner &Plans;
  std::optional<WorkerLimits> Isolation;
  uint64_t CacheMegabytes;
  /// `Temporary` holds the parsed headers and neighbours where `Folder` cannot.
  std::optional<CacheFolder> Folder, Temporary;
  ScratchFolder Scratch;
  TreeIndex Tree;
  std::optional<ResultCache> Results, TemporaryResults;
  std::map<Neighbours::Overlays, Neighbours> Projects;
  /// Each parses the neighbours in one of those.
  std::map<Neighbours::Overlays, Assistant> Exporters;
  /// When `prepare` was called, by the file system's clock.
  int64_t Started = 0;
  /// The CPU microseconds that the `Exporters` have taken since the last job ended.
  int64_t TimeOfExporters = 0;
};

} // namespace launchlint
