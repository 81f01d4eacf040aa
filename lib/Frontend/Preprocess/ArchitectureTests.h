#pragma once

#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Token.h"
#include "llvm/ADT/DenseMap.h"
#include <set>

namespace clang {
class Preprocessor;
} // namespace clang

namespace launchlint {

struct ParseRequest;
struct Target;

/// Notices what the project's code asks of the macros that are not the same in all passes.
class ArchitectureTests : public clang::PPCallbacks {
public:
  ArchitectureTests(clang::Preprocessor &PP, const ParseRequest &Request, const bool &Counts);

  /// To be called with each token that the preprocessor looks at while `Counts` holds.
  void see(const clang::Token &Next);
  bool areSeen() const { return !Asked.empty(); }
  /// Whether all that the readings so far have asked has the same answer for both.
  bool answerAlike(const Target &One, const Target &Other) const;

private:
  /// Besides whether the macro is defined.
  struct Questions {
    /// The numbers `n` for which `#if` has asked whether it is below `n`.
    std::set<uint64_t> Thresholds;
    /// It was expanded in another way.
    bool TakesValue = false;
  };

  void MacroExpands(const clang::Token &Name, const clang::MacroDefinition &, clang::SourceRange,
                    const clang::MacroArgs *) override;
  void endCondition();

  clang::Preprocessor &PP;
  const bool &Counts;
  /// With whether a target defines it itself. The others are made from those by a header.
  llvm::SmallDenseMap<const clang::IdentifierInfo *, bool, 64> Macros;
  llvm::DenseMap<const clang::IdentifierInfo *, Questions> Asked;
  /// The `#if` that is being read, and the macros that were expanded in it, by their numbers' text.
  llvm::SmallVector<clang::Token> Condition;
  llvm::SmallDenseMap<const char *, const clang::IdentifierInfo *> Expanded;
};

} // namespace launchlint
