#pragma once

#include "Driver/CompileFlags.h"
#include "Driver/Job.h"

namespace launchlint {

/// Where the user says that registers can be found. Paths are absolute.
struct ResourceOptions {
  std::vector<std::string> PtxasLogs;
};

/// The registers, spills and shared memory that a build gave each kernel.
class BuildResources {
public:
  llvm::Error load(const ResourceOptions &Options, std::set<std::string> &Warnings);
  /// Gives a job what is known of its file, which `Flags` compile. The job points into this.
  void attach(Job &Work, const CompileFlags &Flags, std::set<std::string> &Warnings);

private:
  PtxasLog Log;
  std::string Digest;
};

} // namespace launchlint
