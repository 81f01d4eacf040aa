#pragma once

#include "Frontend/Preprocess/Tokens.h"
#include "llvm/ADT/DenseMap.h"

namespace clang {
class FunctionDecl;
class Sema;
} // namespace clang

namespace launchlint {

class Problems;

/// Tells the templates that instantiate themselves until they get to something which is not
/// declared. Clang would go past that end, and give a launcher sizes that the program never has.
class OpenRecursions {
public:
  OpenRecursions(const TokenList &Tokens, const Problems &Log) : Tokens(Tokens), Log(Log) {}

  /// Whether instantiating the function now would be a further round of one.
  bool continuesOne(const clang::FunctionDecl *Requested, const clang::Sema &S);
  /// Leaves it without a body, unless other code asks for it later.
  static void withdraw(clang::FunctionDecl *Requested);

private:
  /// Whether it has a specialization for something unknown.
  bool endsAtUnknown(const clang::FunctionDecl *Pattern);
  bool hasLostSpecialization(const clang::IdentifierInfo *Name) const;

  const TokenList &Tokens;
  const Problems &Log;
  llvm::DenseMap<const clang::FunctionDecl *, bool> Known;
};

} // namespace launchlint
