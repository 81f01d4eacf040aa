#pragma once

#include "Cache/LinkRecord.h"
#include "Frontend/ParseOutcome.h"
#include "Model/Coverage.h"
#include "Model/Effort.h"
#include "Model/Finding.h"
#include "Model/InputLimit.h"
#include "Report/Rows.h"

namespace launchlint {

/// What a job found, before any suppression.
struct JobResult {
  /// Why the file could not be linted; empty if it could.
  std::string Failure;
  std::vector<Finding> Findings;
  std::vector<SiteCoverage> Sites;
  /// Empty unless the job wants a report.
  ReportRows Rows;
  /// Absent unless the job wants them.
  std::optional<std::vector<InputLimit>> InputLimits;
  ParseOutcome Parsed;
  LinkRecord Links;
  /// It comes from the cache, although a file that it was linked with has changed.
  bool IsReused = false;
  /// What was wrong with the build's logs and objects.
  std::vector<std::string> Warnings;
  Effort Spent;
  /// In the cache, a result without rows has the encoded facts to make them from.
  std::string Facts;
  /// The encoded IR of each pass, which the cache keeps apart from the rest.
  std::vector<std::string> Passes;
  /// See `JobWants::Dump`.
  std::string Dump;
};

} // namespace launchlint
