#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <chrono>
#include <functional>
#include <memory>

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

/// A forked process that answers one request after another, with the protection that a worker has.
/// It is replaced when it fails or has grown large. Forking for each would cost more in page faults
/// than a small file's parse.
class Assistant {
public:
  Assistant(const WorkerLimits &Limits, std::function<std::string(llvm::StringRef)> Answer);
  ~Assistant();

  /// The answer, or what happened to the process.
  llvm::Expected<std::string> ask(llvm::StringRef Request);

private:
  struct State;
  std::unique_ptr<State> Self;
};

/// In a worker, gives the task its whole time again. Elsewhere it does nothing.
void renewTimeLimit();

} // namespace launchlint
