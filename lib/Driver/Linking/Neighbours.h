#pragma once

#include "Cache/JobResult.h"
#include "IR/Module.h"
#include "Project/Names/Programs.h"
#include "Project/Planner.h"

namespace launchlint {

class CacheFolder;

/// The project's files as linking sees them: their names, and their IR. Each is read once.
class Neighbours {
public:
  using Overlays = std::map<std::string, std::string>;
  /// Gives a neighbour's IR. Absent if that needs a parse, and none is allowed.
  using Exporter = std::function<std::optional<JobResult>(const Job &, bool MayParse)>;

  /// One file's IR, or why there is none.
  class Loaded {
  public:
    explicit Loaded(JobResult Exported);

    /// Null after a failure.
    const ir::Module *module();
    /// A run asked for a part that it was stored without, so that it must be done without.
    bool dropIfLacking();

    std::string Failure, Digest;
    bool HasParseErrors = false;

  private:
    std::string Bytes;
    std::unique_ptr<ir::Module> Decoded;
  };

  /// `Given` is text in place of what is on disk. `Cache` may be null.
  Neighbours(Planner &Plans, Overlays Given, const CacheFolder *Cache, Exporter Export);

  Programs &programsIn(llvm::StringRef Root);
  /// Null if that needs a parse, and none is allowed.
  Loaded *load(llvm::StringRef File, llvm::StringRef Root, bool MayParse);

private:
  Planner &Plans;
  Overlays Given;
  Exporter Export;
  NameTree Names;
  llvm::StringMap<Programs> ByRoot;
  llvm::StringMap<Loaded> Files;
};

} // namespace launchlint
