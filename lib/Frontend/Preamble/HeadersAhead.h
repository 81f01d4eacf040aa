#pragma once

#include "clang/Lex/PPCallbacks.h"
#include "llvm/ADT/DenseSet.h"
#include <set>
#include <string>

namespace clang {
class Preprocessor;
} // namespace clang

namespace launchlint {

/// Watches installed headers that the preprocessor has read before the project's code includes
/// them, for signs that this changes the code.
class HeadersAhead : public clang::PPCallbacks {
public:
  HeadersAhead(clang::Preprocessor &PP, const bool &InProject) : PP(PP), InProject(InProject) {}

  /// Begins a reading.
  void watch(const std::set<std::string> &Headers);
  /// To be called with each name that the preprocessor looks at.
  void see(const clang::IdentifierInfo *Name);
  /// To be called with each brace of the project's code.
  void follow(const clang::Token &Brace);

  bool areAllIncluded() const { return Awaited.empty(); }
  /// One was included inside braces, or after a macro had renamed something of theirs. That changes
  /// what it declares, but not its macros.
  bool isOneMisplaced() const { return IsOneMisplaced; }
  /// The code has used one of their macros that would have meant something else, or nothing.
  bool haveChangedCode() const { return HaveChangedCode; }

private:
  void MacroExpands(const clang::Token &Name, const clang::MacroDefinition &, clang::SourceRange,
                    const clang::MacroArgs *) override;
  void MacroDefined(const clang::Token &Name, const clang::MacroDirective *) override;
  void InclusionDirective(clang::SourceLocation, const clang::Token &, llvm::StringRef Name, bool,
                          clang::CharSourceRange, clang::OptionalFileEntryRef, llvm::StringRef,
                          llvm::StringRef, const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind) override;

  bool isAwaited(const clang::IdentifierInfo *Macro) const;

  clang::Preprocessor &PP;
  const bool &InProject;
  std::set<std::string> Awaited;
  /// The names in the installed headers that were not precompiled.
  llvm::DenseSet<const clang::IdentifierInfo *> Mentioned;
  int Depth = 0;
  bool HasRenamed = false, HaveChangedCode = false, IsOneMisplaced = false;
};

} // namespace launchlint
