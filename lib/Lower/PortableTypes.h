#pragma once

#include <optional>
#include <string>

namespace clang {
class ASTContext;
class Type;
} // namespace clang

namespace llvm {
class StringRef;
} // namespace llvm

namespace launchlint {

/// See `ir::Type::Portable`.
std::optional<std::string> portableNameOf(const clang::Type *Written,
                                          const clang::ASTContext &Context);
/// Null if the pass lacks it. A class template comes with its own parameters for arguments.
const clang::Type *findType(llvm::StringRef Portable, const clang::ASTContext &Context);

} // namespace launchlint
