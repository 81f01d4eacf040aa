#pragma once

#include "Project/Flags/CompileFlags.h"
#include "Project/Job.h"

namespace launchlint {

/// Where the user says that registers can be found. Paths are absolute.
struct ResourceOptions {
  std::vector<std::string> PtxasLogs;
  /// Binaries, and folders of them.
  std::vector<std::string> Built;
  /// The user's own choice of toolkit, whose cuobjdump may be run.
  std::string Toolkit;
  /// The command line sets macros, so a database's objects were built from other code.
  bool ChangesMacros = false;
};

/// Reads the logs and binaries that the user names, and finds each job's own object.
class BuildResources {
public:
  llvm::Error load(const ResourceOptions &Given, std::set<std::string> &Warnings);
  /// Tells a job where to look for its file, which `Flags` compile. The job points into this.
  void attach(Job &Work, const CompileFlags &Flags, std::set<std::string> &Warnings);

private:
  llvm::Error loadLog(const std::string &Path, std::set<std::string> &Warnings);
  void loadBinaries(const std::string &Path, std::set<std::string> &Warnings);
  const std::string &cuobjdump();

  ResourceOptions Options;
  std::shared_ptr<NamedResources> Named;
  std::string Digest;
  std::optional<std::string> Cuobjdump;
};

} // namespace launchlint
