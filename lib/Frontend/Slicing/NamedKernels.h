#pragma once

#include "Frontend/KernelInstance.h"
#include "Frontend/Preprocess/Tokens.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class Decl;
class Preprocessor;
} // namespace clang

namespace launchlint {

/// Code that instantiates kernels by naming them. It stands in for the host code that launches
/// them, which takes much longer to parse.
class NamedKernels {
public:
  /// Absent if the pass has not read the place of one of them.
  static std::optional<NamedKernels> write(const KernelInstances &Wanted, clang::Preprocessor &PP);

  llvm::DenseSet<const clang::IdentifierInfo *> mentions() const;
  /// Puts it before the `eof`s that end the tokens.
  TokenList appendedTo(const TokenList &Others) const;
  /// Whether each name has found its kernel, going by the pass's top-level declarations.
  bool areAllFoundIn(llvm::ArrayRef<clang::Decl *> Declarations) const;

private:
  std::vector<clang::Token> Code;
  size_t Count = 0;
};

} // namespace launchlint
