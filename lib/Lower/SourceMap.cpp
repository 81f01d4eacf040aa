#include "Lower/SourceMap.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace launchlint {
namespace {
constexpr size_t LongestText = 60;
} // namespace

ir::Span SourceMap::span(SourceLocation First, SourceLocation Last) const {
  auto [File, Offset] = Sources.getDecomposedLoc(First);
  OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File);
  if (!Entry)
    return {};
  StringRef &Path = Paths[File];
  if (Path.empty()) {
    llvm::SmallString<256> Absolute(Entry->getName());
    Sources.getFileManager().makeAbsolutePath(Absolute);
    llvm::sys::path::remove_dots(Absolute, /*remove_dot_dot=*/true);
    Path = Texts.text(Absolute);
  }
  auto [LastFile, LastOffset] = Sources.getDecomposedLoc(Last);
  if (LastFile != File || LastOffset < Offset) {
    Last = First;
    LastOffset = Offset;
  }
  unsigned FirstLength = Lexer::MeasureTokenLength(First, Sources, Language);
  StringRef Text = Sources.getBufferData(File).slice(
      Offset, LastOffset + (Last == First ? FirstLength
                                          : Lexer::MeasureTokenLength(Last, Sources, Language)));
  auto Length = unsigned(std::min(Text.size(), Text.find_first_of("\r\n")));
  return {Path, Sources.getLineNumber(File, Offset), Sources.getColumnNumber(File, Offset), Length,
          std::min(Length, FirstLength)};
}

ir::Span SourceMap::spanOf(SourceRange Tokens) const {
  if (Tokens.getBegin().isInvalid())
    return {};
  SourceLocation Last = Tokens.getEnd().isValid() ? Tokens.getEnd() : Tokens.getBegin();
  ir::Span Made = span(Sources.getFileLoc(Tokens.getBegin()), Sources.getFileLoc(Last));
  Made.Text = Texts.text(text(Tokens));
  Made.IsFromMacro = Tokens.getBegin().isMacroID();
  return Made;
}

Location SourceMap::locate(SourceRange Tokens) const { return spanOf(Tokens).whole(); }

SourceLocation SourceMap::launchPlace(SourceLocation First, SourceLocation At) const {
  // The kernel's name may be an argument of the macro that holds the launch.
  return Sources.isBeforeInTranslationUnit(Sources.getFileLoc(At), Sources.getFileLoc(First))
             ? At
             : First;
}

SourceLocation SourceMap::spelled(SourceLocation Token) const {
  // A token of a built-in macro such as hipLaunchKernelGGL is written where that is used.
  while (Token.isMacroID() &&
         (Sources.isInSystemHeader(Sources.getSpellingLoc(Token)) ||
          !Sources.getFileEntryRefForID(Sources.getFileID(Sources.getSpellingLoc(Token)))))
    Token = Sources.getImmediateMacroCallerLoc(Token);
  return Sources.getSpellingLoc(Token);
}

std::vector<Note> SourceMap::macroOf(SourceLocation Token) const {
  SourceLocation Use = Sources.getFileLoc(Token);
  while (Token.isMacroID() && Sources.isMacroArgExpansion(Token))
    Token = Sources.getImmediateSpellingLoc(Token);
  SourceLocation Written = Sources.getSpellingLoc(Token);
  Location Where = Token.isMacroID() && !isSystem(Written) ? locate(Written) : Location();
  if (!Where)
    return {};
  std::string Name = Lexer::getImmediateMacroName(Token, Sources, Language).str();
  std::vector<Note> Notes{{Where, "'" + Name + "' is defined here"}};
  SourceLocation Include = Sources.getIncludeLoc(Sources.getFileID(Use));
  if (Include.isValid() && Sources.isWrittenInSameFile(Sources.getFileLoc(Include), Written))
    Notes.push_back({locate(Include), "the code is included here with that '" + Name + "'"});
  return Notes;
}

StringRef SourceMap::text(SourceRange Tokens) const {
  if (Tokens.isInvalid())
    return "";
  SourceRange Written(Sources.getSpellingLoc(Tokens.getBegin()),
                      Sources.getSpellingLoc(Tokens.getEnd()));
  auto [File, Offset] = Sources.getDecomposedLoc(Written.getBegin());
  auto [LastFile, LastOffset] = Sources.getDecomposedLoc(Written.getEnd());
  if (File != LastFile || LastOffset < Offset || LastOffset - Offset > LongestText)
    return "";
  StringRef Text = Lexer::getSourceText(CharSourceRange::getTokenRange(Written), Sources, Language);
  return Text.contains('\n') ? "" : Text;
}

bool SourceMap::isSystem(SourceLocation At) const {
  return At.isInvalid() || (Sources.isInSystemHeader(At) && !Followed.contains(At));
}

bool SourceMap::isBefore(SourceLocation A, SourceLocation B) const {
  return A.isValid() && B.isValid() && Sources.isBeforeInTranslationUnit(A, B);
}

} // namespace launchlint
