#pragma once

#include "Model/Finding.h"
#include "Output/Sources.h"
#include "llvm/ADT/ArrayRef.h"

namespace launchlint {

/// 16 hex digits for the check, `Path` and the finding's source line without its white space and
/// trailing comment. They survive moved lines, other targets and reworded messages. Findings of one
/// check on equal lines of a file share them.
std::string fingerprint(const Finding &Found, llvm::StringRef Path, Sources &Files);

/// A fingerprint per finding, by repository path, with equal ones numbered so that all differ.
std::vector<std::string> uniqueFingerprints(llvm::ArrayRef<Finding> Findings, Sources &Files);

} // namespace launchlint
