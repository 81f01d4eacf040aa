#pragma once

#include "Model/Coverage.h"
#include "Model/Finding.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/JSON.h"
#include <map>

namespace launchlint {

/// What a run covered.
struct Summary {
  int64_t Files = 0;
  /// Launches in the text, by what is known of their block size.
  int64_t Known = 0, Bounded = 0, Unknown = 0, Lost = 0;
  /// Findings that a baseline hid.
  int64_t InBaseline = 0;
  /// The names of all targets, each once.
  std::vector<std::string> Targets;
  /// Where they came from, each once: "--arch", ".launchlint.yaml", "compile_commands.json",
  /// "CUDAARCHS", or `DefaultTargets`.
  std::vector<std::string> TargetSources;
  static constexpr const char *DefaultTargets = "defaults";
  /// The same launches, by whether a finding could have been made, or else why not.
  int64_t Judged = 0;
  std::map<Gap, int64_t> Unjudged;
  /// By the way out: how many launches it would help, and the cause at the first.
  std::map<std::string, std::pair<int64_t, std::string>> WaysOut;

  void count(const SiteCoverage &Site);
  int64_t launches() const { return Known + Bounded + Unknown + Lost; }
};

/// Without a line end: "2 files, 9 launches (7 known, 1 bounded, 1 unknown): 1 error, 1 warning;
/// checked for sm_90 from --arch; 8 judged, 1 not (1 sized by an input)".
std::string summaryLine(const Summary &Run, llvm::ArrayRef<Finding> Findings);

/// The one cause that keeps at least half of the launches from being judged, with its way out; or
/// nothing.
std::string blindingCause(const Summary &Run);

/// The `summary` object of the JSON formats.
llvm::json::Object summaryObject(const Summary &Run, llvm::ArrayRef<Finding> Findings);

} // namespace launchlint
