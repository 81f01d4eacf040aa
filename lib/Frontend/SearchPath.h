#pragma once

#include "Frontend/ParseRequest.h"
#include "llvm/Support/Error.h"

namespace launchlint {

class SourceFiles;

/// The folders in which `#include` looks, in order.
struct SearchPath {
  std::vector<std::string> Project;
  /// The request's system folders, then `Installed`.
  std::vector<std::string> System;
  /// The built-in headers, the toolkit and the standard library: the same for most files.
  std::vector<std::string> Installed;
  /// The CUDA Toolkit's include folder; empty where the built-in declarations are used.
  std::string Toolkit;
};

/// Fails when `--cuda-path` names a folder that holds no toolkit.
llvm::Expected<SearchPath> findSearchPath(const ParseRequest &Request, SourceFiles &Files);

/// Puts the built-in declarations in place of the toolkit's compiler-internal headers.
void replaceCompilerHeaders(const SearchPath &Path, SourceFiles &Files);

} // namespace launchlint
