#include "Frontend/Preprocess.h"
#include "Frontend/BuiltinHeaders.h"
#include "Frontend/DoubtfulValues.h"
#include "Frontend/Limits.h"
#include "Frontend/Problems.h"
#include "Frontend/Workspace.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace launchlint {
namespace {

/// Follows the includes, and supplies those that the search path lacks.
class Includes : public PPCallbacks {
public:
  Includes(Preprocessor &PP, Workspace &Shared, Problems &Log) : PP(PP), Shared(Shared), Log(Log) {}

  bool InProject = false;
  InstalledIncludes Installed;

  void MacroDefined(const Token &Name, const MacroDirective *) override { noteMacro(Name); }
  void MacroUndefined(const Token &Name, const MacroDefinition &, const MacroDirective *) override {
    noteMacro(Name);
  }

  void FileChanged(SourceLocation At, FileChangeReason, SrcMgr::CharacteristicKind Kind,
                   FileID) override {
    InProject = Kind == SrcMgr::C_User && !PP.getSourceManager().isWrittenInBuiltinFile(At);
  }

  bool FileNotFound(StringRef) override { return true; }

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef Name, bool IsAngled,
                          CharSourceRange NameRange, OptionalFileEntryRef File, StringRef Folder,
                          StringRef, const Module *, bool, SrcMgr::CharacteristicKind) override {
    if (++Count > limits::Inclusions)
      return Log.fail(Hash, llvm::formatv("more than {0} inclusions: headers include each other "
                                          "without guards",
                                          limits::Inclusions));
    if (File && InProject && llvm::is_contained(Shared.Folders.Installed, Folder))
      Installed.noteHeader(Name);
    if (File)
      return checkReadable(File->getName(), Hash);
    SourceLocation At = PP.getSourceManager().getExpansionLoc(NameRange.getBegin());
    if (!InProject || Log.Fatal)
      return;
    StringRef Includer = PP.getSourceManager().getFilename(At);
    if (std::optional<std::string> Path = Shared.Headers.find(Name, Includer, IsAngled))
      return enter(*Path, At, SrcMgr::C_User);
    Log.MissingHeaders.push_back({At, ("'" + Name + "' was not found").str()});
    enter((builtin::LastResort + "/" + Name).str(), At, SrcMgr::C_System);
  }

private:
  void noteMacro(const Token &Name) {
    if (InProject)
      Installed.noteMacro(Name.getIdentifierInfo()->getName());
  }

  void checkReadable(StringRef Path, SourceLocation At) {
    if (llvm::Error Failure = Shared.Files->text(Path).takeError())
      Log.fail(At, ("'" + Path + "' " + toString(std::move(Failure))).str());
  }

  void enter(StringRef Path, SourceLocation At, SrcMgr::CharacteristicKind Kind) {
    OptionalFileEntryRef File = PP.getFileManager().getOptionalFileRef(Path, /*OpenFile=*/true);
    bool IsFirst = false;
    if (!File ||
        !PP.getHeaderSearchInfo().ShouldEnterIncludeFile(PP, *File, false, false, nullptr, IsFirst))
      return;
    checkReadable(Path, At);
    PP.EnterSourceFile(PP.getSourceManager().createFileID(*File, At, Kind), nullptr, At, IsFirst);
  }

  Preprocessor &PP;
  Workspace &Shared;
  Problems &Log;
  uint64_t Count = 0;
};

/// Ends a macro expansion that grows without bound.
class ExpansionBudget : public PPCallbacks {
public:
  ExpansionBudget(Preprocessor &PP, Problems &Log) : PP(PP), Log(Log) {}

  void renew() { Steps = 0; }

  bool spend(const Token &At) {
    if (++Steps == limits::ExpansionSteps)
      Log.fail(At.getLocation(),
               llvm::formatv("runaway macro: its expansion takes more than {0} steps", Steps));
    return Steps < limits::ExpansionSteps;
  }

  void MacroExpands(const Token &Name, const MacroDefinition &, SourceRange,
                    const MacroArgs *) override {
    if (!spend(Name))
      PP.appendMacroDirective(Name.getIdentifierInfo(),
                              new (PP.getPreprocessorAllocator())
                                  UndefMacroDirective(Name.getLocation()));
  }

private:
  Preprocessor &PP;
  Problems &Log;
  uint64_t Steps = 0;
};

/// Finds the likes of `#ifdef USE_CUDA` around launches.
class HiddenLaunches : public PPCallbacks {
public:
  explicit HiddenLaunches(Preprocessor &PP) : Sources(PP.getSourceManager()) {}

  std::string Macro;

  void Ifdef(SourceLocation, const Token &Name, const MacroDefinition &Found) override {
    note(Name, Found);
  }
  void Defined(const Token &Name, const MacroDefinition &Found, SourceRange) override {
    note(Name, Found);
  }

  void SourceRangeSkipped(SourceRange Skipped, SourceLocation) override {
    if (!Macro.empty() || !Undefined || !Sources.isWrittenInMainFile(Skipped.getBegin()) ||
        !Sources.isPointWithin(Undefined->getLocation(), Skipped.getBegin(), Skipped.getEnd()))
      return;
    StringRef Text = Lexer::getSourceText(CharSourceRange::getCharRange(Skipped), Sources, {});
    if (Text.contains("<<<"))
      Macro = Undefined->getIdentifierInfo()->getName();
  }

private:
  void note(const Token &Name, const MacroDefinition &Found) {
    // Names with an underscore in front are the compiler's to define.
    if (!Found && Sources.isWrittenInMainFile(Name.getLocation()) &&
        !Name.getIdentifierInfo()->getName().starts_with("_"))
      Undefined = Name;
  }

  const SourceManager &Sources;
  std::optional<Token> Undefined;
};

template <typename Callbacks, typename... Arguments>
Callbacks &install(Preprocessor &PP, Arguments &...Given) {
  auto Owned = std::make_unique<Callbacks>(PP, Given...);
  Callbacks &Installed = *Owned;
  PP.addPPCallbacks(std::move(Owned));
  return Installed;
}

/// The names of the macros that some target's device pass defines.
llvm::SmallPtrSet<const IdentifierInfo *, 32> architectureMacros(const ParseRequest &Request,
                                                                 Preprocessor &PP) {
  llvm::SmallPtrSet<const IdentifierInfo *, 32> Names;
  for (const Target &Each : Request.Targets)
    for (const std::string &Macro : Each.macros())
      Names.insert(PP.getIdentifierInfo(StringRef(Macro).split('=').first));
  return Names;
}

/// Only `#pragma pack` changes a value; loop hints and the like can only lose a statement.
bool isIdlePragma(const Token &Tok) {
  return tok::isPragmaAnnotation(Tok.getKind()) && Tok.isNot(tok::annot_pragma_pack) &&
         Tok.isNot(tok::annot_pragma_unused);
}

} // namespace

Preprocessed preprocess(Preprocessor &PP, Workspace &Shared, Problems &Log) {
  Preprocessed Result;
  auto ArchitectureMacros = architectureMacros(Shared.Request, PP);
  auto &Included = install<Includes>(PP, Shared, Log);
  const bool &InProject = Included.InProject;
  const auto &Doubts = install<DoubtfulValues>(PP, Log);
  auto &Budget = install<ExpansionBudget>(PP, Log);
  const auto &Hidden = install<HiddenLaunches>(PP);

  PP.setPreprocessToken(true);
  PP.setTokenWatcher([&](const Token &Tok) {
    if (InProject && Tok.is(tok::identifier) &&
        ArchitectureMacros.contains(Tok.getIdentifierInfo()))
      Result.TestsArchitecture = true;
    // Arguments are expanded within one call of `Lex`, which only the end of input can cut short.
    if (!Budget.spend(Tok) && Tok.isNot(tok::eod))
      const_cast<Token &>(Tok).setKind(tok::eof);
  });

  // Enough for the usual standard headers; memory that stays untouched costs nothing.
  Result.Tokens.reserve(Shared.PrecompiledParts ? 1 << 14 : 1 << 19);
  PP.EnterMainSourceFile();
  Token &Tok = Result.End;
  for (PP.Lex(Tok); Tok.isNot(tok::eof) && !Log.Fatal; PP.Lex(Tok)) {
    Budget.renew();
    if (isIdlePragma(Tok))
      continue;
    Tok.setFlagValue(ProjectFlag, InProject);
    Tok.setFlag(Token::DisableExpand);
    Tok.clearFlag(Token::IsReinjected);
    if (InProject)
      Doubts.hide(Tok, Result.Tokens);
    Result.Tokens.push_back(Tok);
    if (Result.Tokens.size() > limits::Tokens)
      Log.fail(Tok.getLocation(), llvm::formatv("more than {0} tokens after macro expansion: a "
                                                "runaway macro, or too large a file",
                                                limits::Tokens));
  }
  PP.setTokenWatcher(nullptr);
  PP.setPreprocessToken(false);
  Result.HidingMacro = Hidden.Macro;
  Result.Installed = std::move(Included.Installed);
  return Result;
}

} // namespace launchlint
