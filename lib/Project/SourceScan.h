#pragma once

#include "Frontend/FileKind.h"

namespace launchlint {

/// What a look at a file's text says, without preprocessing it.
struct SourceScan {
  /// As written between the quotes or angle brackets.
  std::vector<std::string> Includes;
  /// It names a header through a macro.
  bool HasComputedInclude = false;
  /// It declares or launches a kernel.
  bool HasKernels = false;
  /// It calls a macro that is named like a launch.
  bool UsesLaunchMacro = false;
  /// It includes a header that only GPU compilers read.
  bool IncludesGpuCode = false;
  /// The one API that it uses outside of tests for the platform.
  std::optional<Vendor> Dialect;
};
SourceScan scanSource(llvm::StringRef Text);

/// What an `#include` line names; empty if a macro names it.
llvm::StringRef includedName(llvm::StringRef Line);

/// `Text` with spaces in place of its comments and of the contents of its literals.
std::string codeOf(llvm::StringRef Text);

} // namespace launchlint
