#include "Frontend/Preprocess/SkippedCode.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace launchlint {

bool SkippedText::declares(StringRef Name) const {
  return Text.contains(Name) &&
         llvm::Regex("(define[ \t]+" + llvm::Regex::escape(Name) + "[ \t(]|[[:alnum:]_][ \t]+" +
                     llvm::Regex::escape(Name) + "[ \t]*[=({])")
             .match(Text);
}

SkippedCode::SkippedCode(Preprocessor &PP) : Sources(PP.getSourceManager()) {}

void SkippedCode::Ifdef(SourceLocation, const Token &Name, const MacroDefinition &Definition) {
  note(Name, Definition);
}

void SkippedCode::Defined(const Token &Name, const MacroDefinition &Definition, SourceRange) {
  note(Name, Definition);
}

void SkippedCode::note(const Token &Name, const MacroDefinition &Definition) {
  // Names with an underscore in front are the compiler's to define.
  if (!Definition && !Name.getIdentifierInfo()->getName().starts_with("_") &&
      Name.getLocation().isFileID() && !Sources.isInSystemHeader(Name.getLocation()))
    Undefined = Name;
}

void SkippedCode::SourceRangeSkipped(SourceRange Skipped, SourceLocation) {
  std::optional<Token> Name = std::exchange(Undefined, std::nullopt);
  if (Name && Skipped.getBegin() <= Name->getLocation() && Name->getLocation() <= Skipped.getEnd())
    Found.push_back({Name->getIdentifierInfo()->getName(), Sources.getFilename(Skipped.getBegin()),
                     Lexer::getSourceText(CharSourceRange::getCharRange(Skipped), Sources, {}),
                     Sources.isWrittenInMainFile(Skipped.getBegin())});
}

} // namespace launchlint
