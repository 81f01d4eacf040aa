#pragma once

// The report as people read it, in a terminal or on the page.

#include "Output/Sources.h"
#include "Report/Rows.h"
#include "Report/Table.h"

namespace launchlint {

/// Launch rows that read the same but for their targets.
struct MergedRow {
  TableRow Cells;
  std::vector<const LaunchRow *> Rows;
};

/// One column of the table of launches.
struct LaunchColumn {
  TableColumn Look;
  /// Null for the location and the targets, which one row alone does not give.
  std::string (*Text)(const LaunchRow &) = nullptr;
  /// What the page sorts by; null for text.
  std::optional<double> (*Order)(const LaunchRow &) = nullptr;
};

/// The waves are left out unless a GPU was named.
llvm::ArrayRef<LaunchColumn> launchColumns(llvm::ArrayRef<LaunchRow> Rows);

/// A cell for each of `launchColumns(Rows)`.
std::vector<MergedRow> mergedRows(llvm::ArrayRef<LaunchRow> Rows, const Sources &Files);

/// "grid: 'n' is a parameter of 'run'", for each size that is not exact.
std::vector<std::string> reasonsOf(const LaunchRow &Row);

/// "(256, 2)"; "-" for none.
std::string boundsText(const KernelRow &Callee);

/// "file:line".
std::string placeText(const Location &Where, const Sources &Files);

} // namespace launchlint
