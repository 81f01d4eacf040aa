#pragma once

// What changed between two JSON reports.

#include "llvm/Support/JSON.h"

namespace launchlint {

/// What a report says of one kernel on one target.
struct KernelFigures {
  std::string File, Kernel, Target;
  int64_t Line = 0;
  std::optional<int64_t> Registers, SpillStores, SpillLoads, LocalBytes;
  /// Those of its launches, ascending, each once.
  std::vector<double> Occupancies;
};

/// Fails, naming the place in it, on JSON that is no report.
llvm::Expected<std::vector<KernelFigures>> figuresOfReport(const llvm::json::Value &Report);

struct KernelChange {
  enum Kind : uint8_t { Worse, Better, Changed, Added, Removed } Verdict = Changed;
  /// Null on the side that lacks the kernel.
  const KernelFigures *Before = nullptr, *After = nullptr;
};

struct Comparison {
  std::vector<KernelChange> Changes;
  /// The pairs of kernel and target that both reports have.
  size_t InCommon = 0;
};

Comparison compareFigures(llvm::ArrayRef<KernelFigures> Before,
                          llvm::ArrayRef<KernelFigures> After);

void writeComparison(llvm::raw_ostream &OS, const Comparison &Result, bool AsJson, unsigned Width);

} // namespace launchlint
