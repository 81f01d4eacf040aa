#include "Frontend/Preamble/HeadersAhead.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace launchlint {

void HeadersAhead::watch(const std::set<std::string> &Headers) {
  Awaited = Headers;
  Depth = 0;
  HasRenamed = HaveChangedCode = IsOneMisplaced = false;
}

void HeadersAhead::follow(const Token &Brace) { Depth += Brace.is(tok::l_brace) ? 1 : -1; }

void HeadersAhead::MacroDefined(const Token &Name, const MacroDirective *) {
  const IdentifierInfo *Macro = Name.getIdentifierInfo();
  HasRenamed |= InProject && (Macro->isFromAST() || Mentioned.contains(Macro)) &&
                llvm::none_of(Macro->getName(), llvm::isUpper);
}

bool HeadersAhead::isAwaited(const IdentifierInfo *Macro) const {
  const MacroInfo *Definition = Awaited.empty() ? nullptr : PP.getMacroInfo(Macro);
  if (!Definition)
    return false;
  const SourceManager &Sources = PP.getSourceManager();
  StringRef Outermost;
  for (SourceLocation At = Definition->getDefinitionLoc();
       Sources.isInSystemHeader(At) && !Sources.getFilename(At).empty();
       At = Sources.getIncludeLoc(Sources.getFileID(At)))
    Outermost = Sources.getFilename(At);
  return llvm::any_of(Awaited, [&](StringRef Name) {
    return Outermost.ends_with(Name) && Outermost.drop_back(Name.size()).ends_with("/");
  });
}

void HeadersAhead::see(const IdentifierInfo *Name) {
  if (InProject)
    HaveChangedCode |= isAwaited(Name);
  else
    Mentioned.insert(Name);
}

void HeadersAhead::MacroExpands(const Token &Name, const MacroDefinition &, SourceRange,
                                const MacroArgs *) {
  HaveChangedCode |= InProject && isAwaited(Name.getIdentifierInfo());
}

void HeadersAhead::InclusionDirective(SourceLocation, const Token &, StringRef Name, bool,
                                      CharSourceRange, OptionalFileEntryRef, StringRef, StringRef,
                                      const Module *, bool, SrcMgr::CharacteristicKind) {
  if (InProject && Awaited.erase(Name.str()))
    IsOneMisplaced |= Depth != 0 || HasRenamed;
}

} // namespace launchlint
