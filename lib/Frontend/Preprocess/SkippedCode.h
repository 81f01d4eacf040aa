#pragma once

#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Token.h"
#include <vector>

namespace clang {
class Preprocessor;
} // namespace clang

namespace launchlint {

/// Text of the project's that the likes of `#ifdef USE_CUDA` left out.
struct SkippedText {
  llvm::StringRef Macro, File, Text;
  bool IsInMainFile = false;

  /// Whether it seems to define the name as a macro or a constant, or to declare it as a function.
  bool declares(llvm::StringRef Name) const;
};

class SkippedCode : public clang::PPCallbacks {
public:
  explicit SkippedCode(clang::Preprocessor &PP);

  std::vector<SkippedText> Found;

private:
  void Ifdef(clang::SourceLocation, const clang::Token &Name,
             const clang::MacroDefinition &Definition) override;
  void Defined(const clang::Token &Name, const clang::MacroDefinition &Definition,
               clang::SourceRange) override;
  void SourceRangeSkipped(clang::SourceRange Skipped, clang::SourceLocation) override;
  void note(const clang::Token &Name, const clang::MacroDefinition &Definition);

  const clang::SourceManager &Sources;
  std::optional<clang::Token> Undefined;
};

} // namespace launchlint
