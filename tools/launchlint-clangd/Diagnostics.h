#pragma once

#include "Driver/Engine.h"
#include "Protocol.h"

namespace launchlint::lsp {

/// Lints a buffer. Each element is `{"diagnostic": Diagnostic}`, with `"action"`, a CodeAction or
/// Command, where the finding has a fix. `Uri` is the buffer's, as the editor spells it.
llvm::json::Array diagnose(const LintRequest &Request, llvm::StringRef Uri,
                           const Capabilities &Editor);

/// What `diagnose` gives for a buffer that could not be linted.
llvm::json::Array notLinted(const llvm::Twine &Reason);

} // namespace launchlint::lsp
