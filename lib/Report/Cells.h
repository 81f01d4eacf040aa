#pragma once

// The report as people read it, in a terminal or on the page.

#include "Output/Sources.h"
#include "Report/Rows.h"
#include "Report/Table.h"

namespace launchlint {

/// Launch rows that read the same but for their targets, or for their instantiations.
struct MergedRow {
  TableRow Cells;
  /// One for each target, of the first instantiation.
  std::vector<const LaunchRow *> Rows;
  /// Empty unless several were folded.
  std::vector<std::string> Instantiations;
};

/// One column of the table of launches.
struct LaunchColumn {
  TableColumn Look;
  /// Null for the location, the kernel and the targets, which one row alone does not give.
  std::string (*Text)(const LaunchRow &) = nullptr;
  /// What the page sorts by; null for text.
  std::optional<double> (*Order)(const LaunchRow &) = nullptr;
  /// If given, the column is left out unless some row has a use for it.
  bool (*IsWantedBy)(const LaunchRow &) = nullptr;
};

std::vector<LaunchColumn> launchColumns(llvm::ArrayRef<LaunchRow> Rows);

/// A cell for each of `launchColumns(Rows)`.
std::vector<MergedRow> mergedRows(llvm::ArrayRef<LaunchRow> Rows, const Sources &Files, bool Folds);

/// "grid: 'n' is a parameter of 'run'", for each size that is not exact.
std::vector<std::string> reasonsOf(const LaunchRow &Row);

std::vector<const KernelRow *> calleesOf(llvm::ArrayRef<LaunchRow> Rows);

/// Says which targets have the figures of code that the build names otherwise; empty if none has.
std::string builtForText(llvm::ArrayRef<const KernelRow *> Rows);

/// "256", "1..256", "?".
std::string countText(const Count &Size);

/// "(256, 2)"; "-" for none.
std::string boundsText(const KernelRow &Callee);

/// "file:line".
std::string placeText(const Location &Where, const Sources &Files);

} // namespace launchlint
