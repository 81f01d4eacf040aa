#pragma once

#include "Checks.h"
#include "Frontend/ParseRequest.h"
#include "Project/Config/Config.h"

namespace launchlint {

struct NamedResources;

/// A configuration with the command line applied, shared by all files under it.
struct Profile {
  Config Settings;
  ArchDatabase Database;
  /// From the command line and from the file.
  std::vector<Target> Requested, Configured;
  /// Stands for the contents of the arch-db files.
  std::string DataDigest;
};

/// Where a job may find what the build made of its kernels.
struct ResourcePlaces {
  /// What `--resources` and `--ptxas-log` name; null without them.
  const NamedResources *Named = nullptr;
  /// The object that the file's compile command writes, even if it has not yet, and the program
  /// that reads NVIDIA's. Either may be empty.
  std::string Object, Cuobjdump;
  /// Stands for the state of all these.
  std::string Digest;
};

/// A stage of the analysis that can be shown as text.
enum class Stage : uint8_t { IR, Facts };

/// What a job is to give besides its findings.
struct JobWants {
  /// The rows of the report.
  bool Report = false;
  /// For `limits`, the HTML report and an editor's hovers.
  bool InputLimits = false;
  /// The job ends at that stage, with its text in place of findings, and is never cached.
  std::optional<Stage> Dump;
};

/// One file under one set of flags.
struct Job {
  ParseRequest Request;
  CheckSettings Checks;
  const Profile *Under = nullptr;
  /// For the summary: where the targets were named.
  std::string TargetSource;
  JobWants Wants;
  ResourcePlaces Resources;
};

/// The request's include folders, macros and standard.
CompileFlags flagsOf(const ParseRequest &Request);
/// "sm_80, sm_90+PTX", which `--arch` reads back.
std::string targetList(llvm::ArrayRef<Target> Targets);

} // namespace launchlint
