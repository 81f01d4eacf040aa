#pragma once

#include "Driver/Engine.h"
#include "Protocol.h"

namespace launchlint::lsp {

/// Lints a buffer, whose URI the editor spells as `Uri`. The answer has three lists:
/// - `findings`: each `{"diagnostic": Diagnostic}`, with `"action"`, a CodeAction or Command, where
///   the finding has a fix;
/// - `figures`, as `figuresOf` gives them;
/// - `objects`: the paths of the build's files that the answer depends on.
///
/// `Early` may be given an answer with `"early": true` first, whose figures are still to come.
llvm::json::Value diagnose(const LintRequest &Request, llvm::StringRef Uri,
                           const Capabilities &Editor,
                           llvm::function_ref<void(const llvm::json::Value &)> Early);

/// What `diagnose` gives for a buffer that could not be linted.
llvm::json::Value notLinted(const llvm::Twine &Reason);

} // namespace launchlint::lsp
