#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <chrono>

namespace launchlint {

struct WorkerLimits {
  unsigned Processes = 1;
  /// For one task; zero for no limit.
  std::chrono::seconds Time{0};
  uint64_t MemoryBytes = uint64_t(4) << 30;
};

/// Runs the tasks 0 to `Count` - 1 in forked processes, so that a crash, a stack overflow or a hang
/// costs one task. `Run` is called in a worker, and `Done` in this process with what `Run` returned
/// or with what happened to the worker. This process must have one thread.
///
/// Returns 0, or the signal that interrupted the run. No worker outlives the call or the process.
int runInWorkers(size_t Count, const WorkerLimits &Limits,
                 llvm::function_ref<std::string(size_t)> Run,
                 llvm::function_ref<void(size_t, llvm::Expected<std::string>)> Done);

/// In a worker, gives the task its whole time again. Elsewhere it does nothing.
void renewTimeLimit();

} // namespace launchlint
