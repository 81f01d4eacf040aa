#include "Frontend/Preamble/Rewinder.h"
#include "Frontend/Preamble/Preamble.h"
#include "Frontend/Slicing/LibraryLaunches.h"
#include "Frontend/Workspace.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace launchlint {

Rewinder::Rewinder(Preprocessor &PP, const Workspace &Shared)
    : PP(PP), Shared(Shared), PreambleSize(PP.getPredefines().size()) {}

bool Rewinder::isUndone(Location At) {
  if (!IsPastPreamble && At.isFileID()) {
    auto [File, Offset] = PP.getSourceManager().getDecomposedLoc(At);
    IsPastPreamble = File == PP.getPredefinesFileID() && Offset >= PreambleSize;
  }
  return IsPastPreamble && Lasting.isInvalid();
}

void Rewinder::MacroDefined(const Token &Name, const MacroDirective *Directive) {
  if (!isUndone(Name.getLocation()))
    return;
  auto *Before = const_cast<MacroDirective *>(Directive->getPrevious());
  Macros.try_emplace(Name.getIdentifierInfo(),
                     Before && Before->isDefined() ? Before->getMacroInfo() : nullptr);
}

void Rewinder::MacroUndefined(const Token &Name, const MacroDefinition &Old,
                              const MacroDirective *) {
  if (isUndone(Name.getLocation()))
    Macros.try_emplace(Name.getIdentifierInfo(), Old.getMacroInfo());
}

void Rewinder::InclusionDirective(Location Hash, const Token &, StringRef Name, bool,
                                  CharSourceRange, OptionalFileEntryRef File, StringRef Folder,
                                  StringRef, const Module *, bool, SrcMgr::CharacteristicKind) {
  bool Lasts =
      isUndone(Hash) && isLasting(Name) && llvm::is_contained(Shared.Folders.Installed, Folder);
  NextLasting = Lasts ? File : std::nullopt;
}

void Rewinder::LexedFileChanged(FileID Now, LexedFileChangeReason Reason,
                                SrcMgr::CharacteristicKind, FileID Left, Location) {
  if (Reason == LexedFileChangeReason::ExitFile) {
    IsPastPreamble |= Left == PP.getPredefinesFileID();
    if (Left == Lasting)
      Lasting = FileID();
    return;
  }
  OptionalFileEntryRef File = PP.getSourceManager().getFileEntryRefForID(Now);
  if (!File || !IsPastPreamble || Lasting.isValid())
    return;
  // No target's macros change what a library's launches do.
  if ((File == NextLasting || isOfLibrary(File->getName())) &&
      PP.getSourceManager().isInSystemHeader(PP.getSourceManager().getLocForStartOfFile(Now)))
    Lasting = Now;
  else
    Files.insert(*File);
}

auto Rewinder::operator()(FileEntryRef File) -> std::optional<ArrayRef<Directive>> {
  if (File != NextLasting && Lasting.isInvalid())
    return std::nullopt;
  std::optional<StringRef> Text = llvm::expectedToOptional(Shared.Files->text(File.getName()));
  Scan &Made = Scans.emplace_back();
  if (!Text || scanSourceForDependencyDirectives(*Text, Made.Tokens, Made.Directives))
    return std::nullopt;
  return Made.Directives;
}

void Rewinder::rewind() {
  PP.setDependencyDirectivesGetter(*this);
  const SourceManager &Sources = PP.getSourceManager();
  SourceLocation At = Sources.getLocForEndOfFile(Sources.getMainFileID());
  for (auto [Name, Before] : Macros) {
    if (PP.getMacroInfo(Name) == Before)
      continue;
    if (Before)
      PP.appendDefMacroDirective(Name, Before, At);
    else
      PP.appendMacroDirective(Name, new (PP.getPreprocessorAllocator()) UndefMacroDirective(At));
  }
  for (FileEntryRef File : Files) {
    PP.getHeaderSearchInfo().getFileInfo(File).isPragmaOnce = false;
    PP.getIncludedFiles().erase(&File.getFileEntry());
  }
  PP.setCounterValue(0);
}

} // namespace launchlint
