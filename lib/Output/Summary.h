#pragma once

#include "Model/Coverage.h"
#include "Model/Finding.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/JSON.h"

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

  void count(Knowledge BlockSize);
  int64_t launches() const { return Known + Bounded + Unknown + Lost; }
};

/// Without a line end: "2 files, 9 launches (7 known, 1 bounded, 1 unknown): 1 error, 1 warning;
/// checked for sm_90 from --arch".
std::string summaryLine(const Summary &Run, llvm::ArrayRef<Finding> Findings);

/// The `summary` object of the JSON formats.
llvm::json::Object summaryObject(const Summary &Run, llvm::ArrayRef<Finding> Findings);

} // namespace launchlint
