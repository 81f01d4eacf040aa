#pragma once

#include "Arch/Database.h"
#include "Output/Findings.h"
#include "Report/Rows.h"

namespace launchlint {

enum class ReportFormat : uint8_t { Table, Json, Csv, Html };
enum class ReportOrder : uint8_t { Place, Worst, Occupancy, Spills, Registers };

class KernelFilter;

struct ReportOptions {
  ReportFormat Format = ReportFormat::Table;
  /// `--kernels`: the table and the CSV list kernels instead of launches.
  bool Kernels = false;
  /// `--why`: the table gives the reason for each size that is not exact.
  bool Reasons = false;
  /// In the tables and on the page, instantiations that agree share their lines.
  bool Folds = true;
  ReportOrder Order = ReportOrder::Place;
  /// Null for all kernels.
  const KernelFilter *Filter = nullptr;
  /// `--advise`: advice on launch bounds in place of the table, for blocks of `Block` if given.
  bool Advises = false;
  std::optional<int64_t> Block;
  /// The terminal's columns, or 0 for no limit.
  unsigned Width = 0;
};

/// Writes `launchlint report`. JSON uses the outcome's summary, and HTML its findings too.
void writeReport(llvm::raw_ostream &OS, ReportRows Rows, const Results &Outcome,
                 const ArchDatabase &Database, Sources &Files, const ReportOptions &Options);

} // namespace launchlint
