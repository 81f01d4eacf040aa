#pragma once

#include "Frontend/Preprocess/Tokens.h"

namespace clang {
class SourceManager;
} // namespace clang

namespace launchlint {

/// Leaves out what the rest cannot reach by name: any declaration of a system header, and
/// `WithHelpers` those functions of the project's headers that have no bearing on kernels or global
/// variables.
TokenList dropUnusedDeclarations(const TokenList &Tokens, const clang::SourceManager &Sources,
                                 bool WithHelpers);

} // namespace launchlint
