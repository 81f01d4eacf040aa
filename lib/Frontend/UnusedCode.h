#pragma once

#include "Frontend/Tokens.h"

namespace clang {
class SourceManager;
} // namespace clang

namespace launchlint {

/// Leaves out what the rest cannot reach by name: any declaration of a system header, and those
/// functions of the project's headers that have no bearing on kernels or global variables.
TokenList dropUnusedDeclarations(const TokenList &Tokens, const clang::SourceManager &Sources);

/// Equal for two passes whose project code differs at most in device functions that nothing
/// mentions, and in numbers that device code only prints; or has no kernel and no launch at all.
uint64_t hashOfUsedCode(const TokenList &Tokens, const clang::SourceManager &Sources);

/// Equal for two passes whose host code launches the same kernels in the same way.
uint64_t hashOfHostCode(const TokenList &Tokens, const clang::SourceManager &Sources);

} // namespace launchlint
