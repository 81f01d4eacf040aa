#pragma once

#include "Model/Location.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace launchlint {

struct InputLimit;
struct ReportRows;

/// What an editor shows at a launch or a kernel.
struct Insight {
  /// The kernel's name, or the macro that holds the launch; and for a launch, its `<<<`.
  Location Where, Spelled;
  /// Plain text whose columns are aligned.
  std::string Detail;
  /// A few words; may be empty.
  std::string Short;
};

/// One for each launch and kernel in `File`, which is a real path. `Warnings` are about the build.
std::vector<Insight> insightsInto(llvm::StringRef File, ReportRows Rows,
                                  llvm::ArrayRef<InputLimit> Limits,
                                  llvm::ArrayRef<std::string> Warnings);

} // namespace launchlint
