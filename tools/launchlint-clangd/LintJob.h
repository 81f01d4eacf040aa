#pragma once

#include "Channel.h"
#include "Diagnostics.h"
#include <memory>

namespace launchlint::lsp {

/// One run of `diagnose` in a child process, so that neither a crash nor a hang on half-typed code
/// reaches the editor, and memory goes back to the system after every run.
class LintJob {
public:
  static llvm::Expected<std::unique_ptr<LintJob>>
  start(const LintRequest &Request, llvm::StringRef Uri, const Capabilities &Editor);

  LintJob(pid_t Child, int Pipe) : Child(Child), Answer(Pipe) {}
  /// Stops the child if it still runs.
  ~LintJob();

  pollfd interest() const { return Answer.interest(); }
  /// Takes in what has arrived, and gives the latest answer that is complete.
  std::optional<llvm::json::Value> receive();

private:
  pid_t Child;
  Inbox Answer;
};

} // namespace launchlint::lsp
