#pragma once

// The writers behind `writeReport`. They take sorted rows.

#include "Report/Report.h"

namespace launchlint {

void writeLaunchTable(llvm::raw_ostream &OS, llvm::ArrayRef<LaunchRow> Rows, const Sources &Files,
                      const ReportOptions &Options);
void writeKernelMatrix(llvm::raw_ostream &OS, llvm::ArrayRef<KernelRow> Rows, const Sources &Files,
                       const ReportOptions &Options);
void writeReportJson(llvm::raw_ostream &OS, const ReportRows &Rows, const Results &Outcome,
                     const Sources &Files);
void writeReportCsv(llvm::raw_ostream &OS, const ReportRows &Rows, const Sources &Files,
                    bool OfKernels);
void writePage(llvm::raw_ostream &OS, const ReportRows &Rows, const Results &Outcome,
               const ArchDatabase &Database, Sources &Files, bool Folds);
void writeAdvice(llvm::raw_ostream &OS, const ReportRows &Rows, const KernelFilter &Filter,
                 const ArchDatabase &Database, const Sources &Files, const ReportOptions &Options);

/// The limiter as JSON and CSV spell it: "shared_memory".
std::string limiterKey(Limiter Resource);

} // namespace launchlint
