#include "Frontend/Preamble/HeadersAhead.h"
#include "models/headers.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace launchlint {

void HeadersAhead::watch(const std::set<std::string> &Headers) {
  All = Awaited = Headers;
  Depth = 0;
  HasRenamed = HaveChangedCode = false;
}

void HeadersAhead::follow(const Token &Brace) { Depth += Brace.is(tok::l_brace) ? 1 : -1; }

void HeadersAhead::MacroDefined(const Token &Name, const MacroDirective *) {
  const IdentifierInfo *Macro = Name.getIdentifierInfo();
  HasRenamed |= InProject && (Macro->isFromAST() || Mentioned.contains(Macro)) &&
                llvm::none_of(Macro->getName(), llvm::isUpper);
}

bool HeadersAhead::comesFrom(const IdentifierInfo *Macro,
                             const std::set<std::string> &Headers) const {
  const MacroInfo *Definition = Headers.empty() ? nullptr : PP.getMacroInfo(Macro);
  if (!Definition)
    return false;
  const SourceManager &Sources = PP.getSourceManager();
  StringRef Outermost;
  for (SourceLocation At = Definition->getDefinitionLoc();
       Sources.isInSystemHeader(At) && !Sources.getFilename(At).empty();
       At = Sources.getIncludeLoc(Sources.getFileID(At)))
    Outermost = Sources.getFilename(At);
  return llvm::any_of(Headers, [&](StringRef Name) {
    return Outermost.ends_with(Name) && Outermost.drop_back(Name.size()).ends_with("/");
  });
}

void HeadersAhead::see(const IdentifierInfo *Name) {
  if (InProject)
    HaveChangedCode |= comesFrom(Name, Awaited);
  else
    Mentioned.insert(Name);
}

void HeadersAhead::MacroExpands(const Token &Name, const MacroDefinition &, SourceRange,
                                const MacroArgs *) {
  if (All.empty() || !InProject)
    return;
  const IdentifierInfo *Macro = Name.getIdentifierInfo();
  HaveChangedCode |=
      comesFrom(Macro, models::TargetMacros.matches(Macro->getName()) ? All : Awaited);
}

void HeadersAhead::InclusionDirective(SourceLocation, const Token &, StringRef Name, bool,
                                      CharSourceRange, OptionalFileEntryRef, StringRef, StringRef,
                                      const Module *, bool, SrcMgr::CharacteristicKind) {
  if (InProject && Depth == 0 && !HasRenamed)
    Awaited.erase(Name.str());
}

} // namespace launchlint
