#pragma once

// One launch or kernel in a few lines, for an editor.

#include "Output/Sources.h"
#include "Report/Rows.h"

namespace launchlint {

struct Brief {
  /// Aligned columns with a line for each group of targets that agree.
  std::string Table;
  /// "256 threads, 64 regs, 50%"; empty where nothing is known.
  std::string Short;
};

/// The rows are sorted, and of one place.
Brief briefOfLaunch(llvm::ArrayRef<LaunchRow> Rows, const Sources &Files);
/// For a kernel that the file may or may not launch.
Brief briefOfKernel(llvm::ArrayRef<KernelRow> Rows, llvm::ArrayRef<LaunchRow> Launches,
                    const Sources &Files);

} // namespace launchlint
