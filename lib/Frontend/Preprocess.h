#pragma once

#include "Frontend/Preamble.h"
#include "Frontend/Tokens.h"
#include "llvm/ADT/StringSet.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace launchlint {

class Problems;
struct Workspace;

struct Preprocessed {
  /// Without the final `eof`.
  std::vector<clang::Token> Tokens;
  clang::Token End;
  /// The project's code mentions a macro that only device passes define.
  bool TestsArchitecture = false;
  /// The first undefined macro that kept a launch of the main file out.
  std::string HidingMacro;
  InstalledIncludes Installed;
};

/// Runs the preprocessor to the end of the main file, or to the first fatal problem. A header that
/// the search path lacks is taken from the project's tree, or else left out.
Preprocessed preprocess(clang::Preprocessor &PP, Workspace &Shared, Problems &Log);

} // namespace launchlint
