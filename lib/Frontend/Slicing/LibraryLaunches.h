#pragma once

#include "Frontend/Preprocess/Tokens.h"
#include "Model/LauncherRow.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace launchlint {

struct CodeMap;

/// Finds, by name, the code through which libraries launch kernels, and sets `LauncherFlag` so that
/// it is parsed. Of a library such as CUTLASS, that is a few functions among many thousands.
class LibraryLaunches {
public:
  /// `HasLibrary` says that the tokens hold a header whose launches are followed.
  void find(TokenList &Tokens, bool HasLibrary, const LauncherRows &Own,
            const clang::Preprocessor &PP);
  /// Flags the names in the project's code, also of another reading by the same preprocessor.
  void markNames(TokenList &Tokens) const;
  /// Ties what the library may use of the project's code to the rest, so that no slice lacks it:
  /// the members of the classes that it is given, and the specializations of its templates.
  void addUses(CodeMap &Map) const;

  /// The places in the heads of the library's functions that are followed, and of its kernels.
  llvm::DenseSet<clang::SourceLocation> Followed;

private:
  llvm::DenseSet<const clang::IdentifierInfo *> Names;
  /// What the library names as a member of some type, and what it declares.
  llvm::DenseSet<const clang::IdentifierInfo *> UsedMembers, Declared;
};

/// Whether a file belongs to a library whose launches are followed.
bool isOfLibrary(llvm::StringRef Path);

} // namespace launchlint
