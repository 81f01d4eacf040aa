#pragma once

#include "Frontend/ParseRequest.h"
#include "llvm/Support/Error.h"

namespace launchlint {

class SourceFiles;

/// The folders in which `#include` looks, in order.
struct SearchPath {
  /// Only for `#include "name"`.
  std::vector<std::string> Quoted;
  std::vector<std::string> Project;
  /// The request's system folders, then `Installed`.
  std::vector<std::string> System;
  /// The built-in headers, the toolkit and the standard library: the same for most files.
  std::vector<std::string> Installed;
  /// The CUDA Toolkit's include folder; empty where the built-in declarations are used.
  std::string Toolkit;
  /// The GCC that the standard library belongs to; 0 without one.
  unsigned GccVersion = 0;
};

/// Fails when `--cuda-path` names a folder that holds no toolkit.
llvm::Expected<SearchPath> findSearchPath(const ParseRequest &Request, SourceFiles &Files);

/// Puts the built-in declarations in place of the toolkit's compiler-internal headers.
void replaceCompilerHeaders(const SearchPath &Path, SourceFiles &Files);

} // namespace launchlint
