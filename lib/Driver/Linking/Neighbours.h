#pragma once

#include "Cache/JobResult.h"
#include "Cache/NameCache.h"
#include "IR/Module.h"
#include "Project/Names/Programs.h"
#include "Project/Planner.h"

namespace launchlint {

/// The project's files as linking sees them: their names, and their IR. Each is read once.
class Neighbours {
public:
  using Overlays = std::map<std::string, std::string>;
  /// Gives the IR for what `jobFor` made of an order. Absent if that needs a parse, and none is
  /// allowed.
  using Exporter =
      std::function<std::optional<JobResult>(const Job &, llvm::StringRef Order, bool MayParse)>;

  /// One file's IR, or why there is none.
  class Loaded {
  public:
    explicit Loaded(JobResult Exported);

    /// A module of which nothing has been read yet. Null after a failure.
    std::unique_ptr<ir::Module> open();

    std::string Failure, Digest, WantedMacro, SwitchDigest;
    GpuSwitches Switches;
    bool HasAddedSwitch = false;
    bool HasParseErrors = false;

  private:
    std::string Bytes;
  };

  /// `Given` is text in place of what is on disk. `Cache` may be null.
  Neighbours(Planner &Plans, Overlays Given, const CacheFolder *Cache, Exporter Export);

  Programs &programsIn(llvm::StringRef Root);
  /// As the build of `For` sees it, whose file has the real path `Own`.
  NameAnswer ask(const NameQuestion &Question, const ParseRequest &For, llvm::StringRef Own);
  /// An order names a file and its command in a way that another process can follow.
  llvm::Expected<Job> jobFor(llvm::StringRef Order);
  /// The file as it is built together with `For`, and with `Switch` defined unless that is empty.
  /// Null if that needs a parse, and none is allowed.
  Loaded *load(llvm::StringRef File, const ParseRequest &For, const std::string &Switch,
               bool MayParse);

private:
  Loaded *exportWith(llvm::StringRef File, const ParseRequest &For, const std::string &Switch,
                     bool MayParse);
  /// Absent if the file belongs to another way to compile that of `For`.
  std::optional<size_t> commandOf(llvm::StringRef File, const ParseRequest &For);

  Planner &Plans;
  Overlays Given;
  Exporter Export;
  NameCache Kept;
  NameTree Names;
  llvm::StringMap<Programs> ByRoot;
  /// By the file and what its command sets.
  llvm::StringMap<Loaded> Files;
};

} // namespace launchlint
