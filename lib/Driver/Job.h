#pragma once

#include "Checks.h"
#include "Driver/Config.h"
#include "Driver/UnitResources.h"
#include "Frontend/ParseOutcome.h"
#include "Frontend/ParseRequest.h"
#include "Model/Coverage.h"
#include "Model/Effort.h"
#include "Report/Rows.h"

namespace launchlint {

class TreeIndex;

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
  ResourcePlaces Resources;
};

/// What a job found, before any suppression.
struct JobResult {
  /// Why the file could not be linted; empty if it could.
  std::string Failure;
  std::vector<Finding> Findings;
  std::vector<SiteCoverage> Sites;
  /// Empty unless the job wants a report.
  ReportRows Rows;
  ParseOutcome Parsed;
  /// What was wrong with the build's logs and objects.
  std::vector<std::string> Warnings;
  Effort Spent;
  /// In the cache, a result without rows has the encoded facts to make them from.
  std::string Facts;
};

/// The request's include folders, macros and standard.
CompileFlags flagsOf(const ParseRequest &Request);
/// "sm_80, sm_90+PTX", which `--arch` reads back.
std::string targetList(llvm::ArrayRef<Target> Targets);

using FactsReader = llvm::function_ref<void(UnitFacts &, const CheckSettings &)>;

/// Parses, analyses and checks, in this process. `Inspect` may ask more of the facts.
JobResult runJob(const Job &Work, TreeIndex &Tree, FactsReader Inspect);
/// The same for a job that is the only one of its run.
JobResult runJob(const Job &Work, FactsReader Inspect = nullptr);

/// Turns the facts in a result into its rows. False if they are damaged.
bool addRows(const Job &Work, JobResult &Kept);

} // namespace launchlint
