#pragma once

#include "clang/Lex/Token.h"
#include "llvm/ADT/ArrayRef.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace launchlint {

/// Moves the preprocessor to the closing brace of a system header's function whose body Clang would
/// skip. `Brace` is the `{` that it has just given out, and `Before` the tokens before that.
void stepOverBody(clang::Preprocessor &PP, const clang::Token &Brace,
                  llvm::ArrayRef<clang::Token> Before);

} // namespace launchlint
