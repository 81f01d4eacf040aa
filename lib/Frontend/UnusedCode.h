#pragma once

#include "Frontend/Tokens.h"

namespace clang {
class SourceManager;
} // namespace clang

namespace launchlint {

/// Leaves out the declarations of system headers that the project's code cannot reach by name.
TokenList dropUnusedDeclarations(const TokenList &Tokens);

/// Equal for two passes whose project code differs at most in device functions that nothing
/// mentions, and in numbers that device code only prints.
uint64_t hashOfUsedCode(const TokenList &Tokens, const clang::SourceManager &Sources);

} // namespace launchlint
