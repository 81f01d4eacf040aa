#pragma once

#include "Frontend/Preprocess/Tokens.h"

namespace clang {
class SourceManager;
} // namespace clang

namespace launchlint {

/// For a file that is only linked with: leaves out of the project's headers the types, prototypes,
/// inline functions and templates that it does not use. Whoever does use one has a copy.
void dropUnusedHeaderCode(TokenList &Tokens, const clang::SourceManager &Sources,
                          clang::IdentifierTable &Identifiers);

} // namespace launchlint
