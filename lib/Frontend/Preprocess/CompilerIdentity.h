#pragma once

namespace clang {
class Preprocessor;
} // namespace clang

namespace launchlint {

struct Workspace;

/// Makes the project's files see the macros by which their own compiler names itself. Installed
/// headers go on seeing nvcc over Clang, since they choose extensions by these macros, and Clang
/// has to parse them.
void presentProjectCompiler(clang::Preprocessor &PP, const Workspace &Shared);

} // namespace launchlint
