#pragma once

#include "Frontend/ParseRequest.h"

namespace launchlint {
class SourceTree;
} // namespace launchlint

namespace launchlint::lsp {

/// The folders that a compiler would have to search to find the headers which launchlint finds in
/// the project's tree, because no include folder has them.
std::vector<std::string> foldersOfTreeHeaders(const ParseRequest &Request, SourceTree &Texts);

} // namespace launchlint::lsp
