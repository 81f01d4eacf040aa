#pragma once

#include "Driver/Commands/CommandLine.h"

namespace launchlint {

/// What a command that ran to its end returns. An error, or one on the console, is `Trouble`.
enum class ExitStatus : uint8_t { Clean = 0, Findings = 1, Trouble = 2 };

/// `launchlint FILE...`, `launchlint report` and `launchlint limits`.
llvm::Expected<ExitStatus> lint(const Invocation &Asked, Planner &Plans, Console &Log);

/// `--dump-ir` and `--dump-facts`.
void dumpStage(const Invocation &Asked, Planner &Plans, Console &Log);

/// `launchlint init`.
llvm::Error writeFirstConfig(const Invocation &Asked, Console &Log);

/// The commands that lint nothing.
llvm::Error listChecks(const Invocation &Asked, Planner &Plans);
llvm::Error dumpConfig(const Invocation &Asked, Planner &Plans);
llvm::Error explain(const Invocation &Asked);
llvm::Error listArchs(const Invocation &Asked, Planner &Plans);
llvm::Error calculateOccupancy(const Invocation &Asked, Planner &Plans);

} // namespace launchlint
