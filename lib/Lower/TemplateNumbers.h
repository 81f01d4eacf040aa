#pragma once

#include <cstdint>
#include <vector>

namespace clang {
class FunctionDecl;
class Type;
} // namespace clang

namespace launchlint {

/// The integers in an instantiation's template arguments: 64 and 2 for `f<64, Tile<2>>`.
std::vector<int64_t> templateNumbersOf(const clang::FunctionDecl &Function);
std::vector<int64_t> templateNumbersOf(const clang::Type &Class);

} // namespace launchlint
