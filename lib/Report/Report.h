#pragma once

#include "Arch/Database.h"
#include "Output/Findings.h"
#include "Report/Rows.h"

namespace launchlint {

enum class ReportFormat : uint8_t { Table, Json, Csv, Html };

struct ReportOptions {
  ReportFormat Format = ReportFormat::Table;
  /// `--kernels`: the table and the CSV list kernels instead of launches.
  bool Kernels = false;
  /// `--why`: the table gives the reason for each size that is not exact.
  bool Reasons = false;
  /// The terminal's columns, or 0 for no limit.
  unsigned Width = 0;
};

/// Writes `launchlint report`. JSON uses the outcome's summary, and HTML its findings too.
void writeReport(llvm::raw_ostream &OS, ReportRows Rows, const Results &Outcome,
                 const ArchDatabase &Database, Sources &Files, const ReportOptions &Options);

} // namespace launchlint
