#pragma once

#include "llvm/ADT/Twine.h"
#include <chrono>
#include <set>
#include <string>
#include <vector>

namespace launchlint {

/// What the command says on standard error. Paths below the working folder lose that prefix, and
/// control characters are spelled out as in findings.
class Console {
public:
  /// One that `IsSilent` shows only its progress, and keeps its errors.
  explicit Console(bool IsSilent = false);

  /// Each text is shown once, however many files it concerns.
  void error(const llvm::Twine &Message);
  void warning(const llvm::Twine &Message);
  void reportAll(const std::set<std::string> &NewErrors, const std::set<std::string> &Warnings);
  void note(const llvm::Twine &Message);
  void line(const llvm::Twine &Text);
  std::string shortened(const llvm::Twine &Message) const;
  const std::vector<std::string> &errors() const { return Errors; }

  /// Shown on a terminal once the run has taken a while, until anything else is said.
  void progress(size_t Done, size_t Total);
  void clearProgress();

private:
  bool say(llvm::StringRef Label, const std::string &Message);

  std::string WorkingFolder;
  std::set<std::string> Said;
  std::vector<std::string> Errors;
  bool IsSilent, IsTerminal, ShowsProgress = false;
  std::chrono::steady_clock::time_point NextProgress;
};

} // namespace launchlint
