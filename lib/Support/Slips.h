#pragma once

#include "llvm/ADT/StringRef.h"

namespace launchlint {

/// Parsers name what they stumbled over, which is seldom what the author did wrong. For a text that
/// has been rejected, these give "; " and the likely cause, or nothing.
llvm::StringRef yamlSlip(llvm::StringRef Text);
/// The same for a text that is not even YAML.
llvm::StringRef yamlSyntaxSlip(llvm::StringRef Text);
llvm::StringRef jsonSlip(llvm::StringRef Text);

} // namespace launchlint
