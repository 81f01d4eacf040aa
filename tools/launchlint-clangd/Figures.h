#pragma once

// Hovers and inlay hints: a launch's figures, at their place in a buffer.

#include "Driver/Insights.h"
#include "Protocol.h"

namespace launchlint::lsp {

/// `{"range": Range, "detail": string}`, with `"hint"`, an InlayHint, where there is a short form.
llvm::json::Value figuresOf(const Insight &Found, llvm::StringRef Text, Units Counting);

/// clangd's result for a hover or inlay hint request with the figures added; absent if none apply.
std::optional<llvm::json::Value> withFigures(const llvm::json::Value &Request,
                                             const llvm::json::Value &Result,
                                             const llvm::json::Array &Figures,
                                             const Capabilities &Editor);

} // namespace launchlint::lsp
