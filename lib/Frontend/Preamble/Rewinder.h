#pragma once

#include "clang/Lex/DependencyDirectivesScanner.h"
#include "clang/Lex/PPCallbacks.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include <deque>

namespace clang {
class MacroInfo;
class Preprocessor;
} // namespace clang

namespace launchlint {

struct Workspace;

/// Takes the preprocessor back to the end of the preamble, so that it can read the unit for another
/// target. Installed headers that mean the same wherever they stand stay included, and of
/// those that only a later reading meets, nothing is read but the directives.
class Rewinder : public clang::PPCallbacks, clang::DependencyDirectivesGetter {
public:
  Rewinder(clang::Preprocessor &PP, const Workspace &Shared);

  void rewind();

private:
  using Location = clang::SourceLocation;
  using Directive = clang::dependency_directives_scan::Directive;

  struct Scan {
    llvm::SmallVector<clang::dependency_directives_scan::Token, 0> Tokens;
    llvm::SmallVector<Directive, 0> Directives;
  };

  std::optional<llvm::ArrayRef<Directive>> operator()(clang::FileEntryRef File) override;
  std::unique_ptr<DependencyDirectivesGetter> cloneFor(clang::FileManager &) override {
    llvm_unreachable("only the building of a module asks for this");
  }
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
  /// The outermost open header that stays included, and the file of the last `#include` if it is
  /// one.
  clang::FileID Lasting;
  clang::OptionalFileEntryRef NextLasting;
  /// What each name meant before it was changed; null if it was no macro.
  llvm::MapVector<clang::IdentifierInfo *, clang::MacroInfo *> Macros;
  llvm::DenseSet<clang::FileEntryRef> Files;
  std::deque<Scan> Scans;
};

} // namespace launchlint
