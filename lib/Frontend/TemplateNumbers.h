#pragma once

#include <cstdint>
#include <vector>

namespace clang {
class FunctionDecl;
class Type;
} // namespace clang

namespace launchlint {

/// Adds the integers in an instantiation's template arguments: 64 and 2 for `f<64, Tile<2>>`.
void addTemplateNumbers(const clang::FunctionDecl &Function, std::vector<int64_t> &Into);
void addTemplateNumbers(const clang::Type &Class, std::vector<int64_t> &Into);

} // namespace launchlint
