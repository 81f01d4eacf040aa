#pragma once

#include "Frontend/ParsedUnit.h"
#include "Frontend/Preprocess/Tokens.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace launchlint {

struct ParseRequest;

/// The main file's conditionals on a switch such as `USE_CUDA` that nothing has set. Their active
/// code is that of a build without GPUs, so its numbers are hidden and it counts as lost too. It
/// still runs, since the code around it may not parse, or mean the same, without it.
class SwitchedCode {
public:
  /// To be called once the unit has been read.
  void weaken(TokenList &Tokens, clang::Preprocessor &PP, const ParseRequest &Request);
  void recordIn(ParsedUnit &Unit) const;

  /// The first such switch; empty if there is none.
  llvm::StringRef macro() const { return Conditionals.empty() ? "" : Conditionals.front().Macro; }

private:
  struct Conditional {
    /// From its `#if` to its `#endif`.
    clang::SourceRange Text;
    llvm::StringRef Macro;
    LostCode Lost;
    /// The functions that more than one of its branches defines.
    llvm::DenseSet<const clang::IdentifierInfo *> Rivals;
    bool HasStatements = false, Returns = false;

    void add(llvm::ArrayRef<clang::Token> Line, const clang::Preprocessor &PP);
  };

  /// Whether the token is a number that one of them assigns, returns or gives to a macro.
  bool decides(const TokenList &Tokens, TokenIndex I, const clang::SourceManager &Sources) const;
  void find(clang::Preprocessor &PP, const ParseRequest &Request);

  std::vector<Conditional> Conditionals;
};

} // namespace launchlint
