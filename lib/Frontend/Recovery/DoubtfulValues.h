#pragma once

#include "clang/Lex/PPCallbacks.h"
#include "llvm/ADT/DenseSet.h"
#include <vector>

namespace clang {
class Preprocessor;
} // namespace clang

namespace launchlint {

class Problems;

/// An undeclared name in place of a number that depends on the macro `Cause`.
clang::Token unknownNumber(llvm::StringRef Cause, const clang::Token &Number,
                           clang::Preprocessor &PP);

/// `#if TILE > 4` takes an undefined `TILE` as zero. After a header went missing that is a guess,
/// so the numbers that such a test selects must not pass for facts.
class DoubtfulValues : public clang::PPCallbacks {
public:
  DoubtfulValues(clang::Preprocessor &PP, Problems &Log) : PP(PP), Log(Log) {}

  /// A missing header is known to have a say on the macro, so even `#ifdef` guesses.
  void mayBeDefined(llvm::StringRef Macro);
  /// Replaces a number or a precision that a guess selected by an unknown name. `Earlier` precede
  /// it.
  void hide(clang::Token &Tok, llvm::ArrayRef<clang::Token> Earlier) const;
  /// Begins another reading of the unit.
  void reset();

private:
  using Location = clang::SourceLocation;
  using Range = clang::SourceRange;
  using Definition = clang::MacroDefinition;

  void If(Location, Range, ConditionValueKind) override;
  void Ifdef(Location, const clang::Token &Name, const Definition &) override;
  void Ifndef(Location, const clang::Token &Name, const Definition &) override;
  void Elif(Location, Range, ConditionValueKind, Location) override;
  void Else(Location, Location) override;
  void Endif(Location, Location) override;
  void Defined(const clang::Token &Name, const Definition &, Range) override;
  void MacroDefined(const clang::Token &Name, const clang::MacroDirective *Directive) override;
  void MacroExpands(const clang::Token &Name, const Definition &, Range,
                    const clang::MacroArgs *) override;

  bool isGuessing() const;
  bool choosesByGuess() const;
  bool mayBeTooWide(const clang::Token &Precision) const;
  /// Whether the condition that was just evaluated rested on a guess.
  bool takeCondition();

  struct Conditional {
    bool IsGuess = false;
    /// The active branch is not the first, so it is one of several that give the same names.
    bool IsAlternative = false;
  };

  clang::Preprocessor &PP;
  Problems &Log;
  std::vector<Conditional> Open;
  llvm::DenseSet<const clang::IdentifierInfo *> Macros;
  /// Where the numbers and precisions in those macros are spelt.
  llvm::DenseMap<Location, const clang::IdentifierInfo *> Numbers;
  bool ConditionUsesGuess = false;
};

} // namespace launchlint
