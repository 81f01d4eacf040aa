#pragma once

#include "Driver/Commands/Commands.h"

namespace launchlint {

/// Writes what `launchlint report` was asked for: the report, advice or a comparison.
llvm::Expected<ExitStatus> answerReport(const Invocation &Asked, ReportRows Rows,
                                        const Results &Outcome, const ArchDatabase &Database,
                                        Sources &Files, Console &Log);

} // namespace launchlint
