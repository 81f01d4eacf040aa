#pragma once

namespace launchlint::lsp {

/// The `launchlint` program is the language server when this is its first argument's text.
inline constexpr char ServerName[] = "launchlint-clangd";

/// Runs the language server on standard input and output, and returns its exit status.
int serve(int Argc, char **Argv);

} // namespace launchlint::lsp
