#include "Report/Report.h"
#include "Report/Selection.h"
#include "Report/Writers.h"

namespace launchlint {

void writeReport(llvm::raw_ostream &OS, ReportRows Rows, const Results &Outcome,
                 const ArchDatabase &Database, Sources &Files, const ReportOptions &Options) {
  Rows.sortAndMerge();
  sortWorstFirst(Rows, Options.Order);
  KernelFilter Filter = Options.Filter ? *Options.Filter : KernelFilter();
  if (Options.Advises)
    return writeAdvice(OS, Rows, Filter, Database, Files, Options);
  Filter.apply(Rows);
  switch (Options.Format) {
  case ReportFormat::Table:
    return Options.Kernels ? writeKernelMatrix(OS, Rows.Kernels, Files, Options)
                           : writeLaunchTable(OS, Rows.Launches, Files, Options);
  case ReportFormat::Json:
    return writeReportJson(OS, Rows, Outcome, Files);
  case ReportFormat::Csv:
    return writeReportCsv(OS, Rows, Files, Options.Kernels);
  case ReportFormat::Html:
    return writePage(OS, Rows, Outcome, Database, Files, Options.Folds);
  }
}

} // namespace launchlint
