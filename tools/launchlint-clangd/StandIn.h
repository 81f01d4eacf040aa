#pragma once

namespace launchlint::lsp {

/// Takes clangd's place behind the proxy, at standard input and output: a language server that
/// keeps to the protocol and has nothing to say about any file. Returns its exit status.
int standInForClangd();

} // namespace launchlint::lsp
