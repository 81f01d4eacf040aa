#pragma once

#include "Frontend/ParseRequest.h"

namespace launchlint::lsp {

/// A command with which clangd parses the file as launchlint would: with the same toolkit, whatever
/// its layout or version, or else with the built-in declarations. `LastFolders` are searched
/// after all others.
std::vector<std::string> commandForClangd(const ParseRequest &Request,
                                          const std::vector<std::string> &LastFolders);

} // namespace launchlint::lsp
