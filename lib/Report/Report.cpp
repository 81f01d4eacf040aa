#include "Report/Report.h"
#include "Report/Writers.h"

namespace launchlint {

void writeReport(llvm::raw_ostream &OS, ReportRows Rows, const Results &Outcome,
                 const ArchDatabase &Database, Sources &Files, const ReportOptions &Options) {
  Rows.sortAndMerge();
  switch (Options.Format) {
  case ReportFormat::Table:
    return Options.Kernels ? writeKernelMatrix(OS, Rows.Kernels, Files, Options.Width)
                           : writeLaunchTable(OS, Rows.Launches, Files, Options);
  case ReportFormat::Json:
    return writeReportJson(OS, Rows, Outcome, Files);
  case ReportFormat::Csv:
    return writeReportCsv(OS, Rows, Files, Options.Kernels);
  case ReportFormat::Html:
    return writePage(OS, Rows, Outcome, Database, Files);
  }
}

} // namespace launchlint
