#pragma once

#include "Checks.h"
#include "Driver/Config.h"
#include "Frontend/ParseOutcome.h"
#include "Frontend/ParseRequest.h"
#include "Model/Coverage.h"
#include "Report/Rows.h"

namespace launchlint {

/// A configuration with the command line applied, shared by all files under it.
struct Profile {
  Config Settings;
  ArchDatabase Database;
  /// From the command line and from the file.
  std::vector<Target> Requested, Configured;
  /// Stands for the contents of the arch-db files.
  std::string DataDigest;
};

/// One file under one set of flags.
struct Job {
  ParseRequest Request;
  CheckSettings Checks;
  const Profile *Under = nullptr;
  /// For the summary: where the targets were named.
  std::string TargetSource;
  bool WantsReport = false;
  /// Stands for what `Checks` holds of the build's registers.
  std::string ResourceDigest;
};

/// What a job found, before any suppression. Places have real paths.
struct JobResult {
  /// Why the file could not be linted; empty if it could.
  std::string Failure;
  std::vector<Finding> Findings;
  std::vector<SiteCoverage> Sites;
  /// Empty unless the job wants a report.
  ReportRows Rows;
  ParseOutcome Parsed;
};

/// The request's include folders, macros and standard.
CompileFlags flagsOf(const ParseRequest &Request);
/// "sm_80, sm_90+PTX", which `--arch` reads back.
std::string targetList(llvm::ArrayRef<Target> Targets);

/// Parses, analyses and checks, in this process.
JobResult runJob(const Job &Work);

} // namespace launchlint
