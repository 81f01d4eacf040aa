#pragma once

#include <string>

namespace clang {
class Preprocessor;
} // namespace clang

namespace launchlint {

struct ParseRequest;

/// A macro such as `USE_CUDA` that the main file tests and nothing has set, once the unit has been
/// read. Its active code is then that of a build without GPUs. Empty if there is none.
std::string missingGpuSwitch(clang::Preprocessor &PP, const ParseRequest &Request);

} // namespace launchlint
