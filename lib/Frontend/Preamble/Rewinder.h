#pragma once

#include "clang/Lex/PPCallbacks.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

namespace clang {
class MacroInfo;
class Preprocessor;
} // namespace clang

namespace launchlint {

struct Workspace;

/// Takes the preprocessor back to the end of the preamble, so that it can read the unit for another
/// target. Installed headers that mean the same wherever they stand stay included.
class Rewinder : public clang::PPCallbacks {
public:
  Rewinder(clang::Preprocessor &PP, const Workspace &Shared);

  void rewind();

private:
  using Location = clang::SourceLocation;

  void MacroDefined(const clang::Token &Name, const clang::MacroDirective *Directive) override;
  void MacroUndefined(const clang::Token &Name, const clang::MacroDefinition &Old,
                      const clang::MacroDirective *) override;
  void InclusionDirective(Location Hash, const clang::Token &, llvm::StringRef Name, bool,
                          clang::CharSourceRange, clang::OptionalFileEntryRef File,
                          llvm::StringRef Folder, llvm::StringRef, const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind) override;
  void LexedFileChanged(clang::FileID Now, LexedFileChangeReason Reason,
                        clang::SrcMgr::CharacteristicKind, clang::FileID Left, Location) override;

  bool isUndone(Location At);

  clang::Preprocessor &PP;
  const Workspace &Shared;
  /// Where the preamble ends in the predefines.
  size_t PreambleSize;
  bool IsPastPreamble = false;
  /// The outermost open header that stays included, and whether the next file is one.
  clang::FileID Lasting;
  bool EntersLasting = false;
  /// What each name meant before it was changed; null if it was no macro.
  llvm::MapVector<clang::IdentifierInfo *, clang::MacroInfo *> Macros;
  llvm::DenseSet<clang::FileEntryRef> Files;
};

} // namespace launchlint
