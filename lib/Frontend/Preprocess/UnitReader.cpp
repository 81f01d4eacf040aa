#include "Frontend/Preprocess/UnitReader.h"
#include "Frontend/ParseLimits.h"
#include "Frontend/Preamble/HeadersAhead.h"
#include "Frontend/Preamble/Preamble.h"
#include "Frontend/Preamble/Rewinder.h"
#include "Frontend/Preprocess/ArchitectureTests.h"
#include "Frontend/Preprocess/BuiltinHeaders.h"
#include "Frontend/Preprocess/SkippedCode.h"
#include "Frontend/Preprocess/SwitchTests.h"
#include "Frontend/Recovery/DoubtfulValues.h"
#include "Frontend/Recovery/Problems.h"
#include "Frontend/Slicing/LibraryLaunches.h"
#include "Frontend/Slicing/SystemBodies.h"
#include "Frontend/Workspace.h"
#include "models/launchers.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace launchlint {
namespace {

/// Follows the includes, and supplies those that the search path lacks.
class Includes : public PPCallbacks {
public:
  Includes(Preprocessor &PP, Workspace &Shared, Problems &Log, DoubtfulValues &Doubts)
      : PP(PP), Shared(Shared), Log(Log), Doubts(Doubts) {}

  bool InProject = false, InMainFile = false, HasLibrary = false;
  /// It is in a header that may differ by target: the project's, or one that `-isystem` gives. The
  /// second kind counts only once the project's code has asked for the target.
  bool MayTestTarget = false, IsReadingAgain = false;
  /// It is in a system header, and no launch is followed into that.
  bool MaySkipBodies = false;
  InstalledIncludes Installed;
  uint64_t Count = 0;

  void MacroDefined(const Token &Name, const MacroDirective *) override { noteMacro(Name); }
  void MacroUndefined(const Token &Name, const MacroDefinition &, const MacroDirective *) override {
    noteMacro(Name);
  }

  void FileChanged(SourceLocation At, FileChangeReason, SrcMgr::CharacteristicKind Kind,
                   FileID) override {
    InProject = Kind == SrcMgr::C_User && !PP.getSourceManager().isWrittenInBuiltinFile(At);
    InMainFile = InProject && PP.isInPrimaryFile();
    MayTestTarget = InProject || (IsReadingAgain && isOfOwnSystemFolder(At));
    MaySkipBodies = Shared.Request.Shortcuts && Kind != SrcMgr::C_User &&
                    !isOfLibrary(PP.getSourceManager().getFilename(At));
  }

  bool FileNotFound(StringRef) override { return true; }

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef Name, bool IsAngled,
                          CharSourceRange NameRange, OptionalFileEntryRef File, StringRef Folder,
                          StringRef, const Module *, bool, SrcMgr::CharacteristicKind) override {
    if (++Count > parse_limits::Inclusions)
      return Log.fail(Hash, llvm::formatv("more than {0} inclusions: headers include each other "
                                          "without guards",
                                          parse_limits::Inclusions));
    if (File && InProject && llvm::is_contained(Shared.Folders.Installed, Folder))
      Installed.noteHeader(Name);
    bool IsLibrary = models::FollowedHeaders.matches(Name);
    HasLibrary |= IsLibrary;
    if (File)
      return checkReadable(File->getName(), Hash);
    SourceLocation At = PP.getSourceManager().getExpansionLoc(NameRange.getBegin());
    if ((!InProject && !IsLibrary) || Log.Fatal)
      return;
    StringRef Includer = PP.getSourceManager().getFilename(At);
    std::optional<std::string> Path =
        IsLibrary ? findInLibrary(Name, Includer) : Shared.Headers.find(Name, Includer, IsAngled);
    if (Path)
      return enter(*Path, At, IsLibrary ? SrcMgr::C_System : SrcMgr::C_User);
    Log.MissingHeaders.push_back({At, ("'" + Name + "' was not found").str()});
    for (StringRef Macro : Shared.Headers.macrosOfGenerated(Name))
      Doubts.mayBeDefined(Macro);
    enter((builtin::LastResort + "/" + Name).str(), At, SrcMgr::C_System);
  }

private:
  bool isOfOwnSystemFolder(SourceLocation At) const {
    StringRef File = PP.getSourceManager().getFilename(At);
    return !isOfLibrary(File) &&
           llvm::any_of(ArrayRef(Shared.Folders.System).drop_back(Shared.Folders.Installed.size()),
                        [&](StringRef Folder) { return File.starts_with(Folder); });
  }

  /// A library's headers come from where its first one was found, which spares hundreds of
  /// searches.
  std::optional<std::string> findInLibrary(StringRef Name, StringRef Includer) {
    for (const std::string &Root : LibraryRoots)
      if (std::string Path = Root + Name.str(); Shared.Files->isFile(Path))
        return Path;
    std::optional<std::string> Path = Shared.Headers.find(Name, Includer, /*IsAngled=*/false);
    if (Path && StringRef(*Path).ends_with(Name))
      LibraryRoots.push_back(StringRef(*Path).drop_back(Name.size()).str());
    return Path;
  }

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
  DoubtfulValues &Doubts;
  std::vector<std::string> LibraryRoots;
};

/// Ends a macro expansion that grows without bound.
class ExpansionBudget : public PPCallbacks {
public:
  ExpansionBudget(Preprocessor &PP, Problems &Log) : PP(PP), Log(Log) {}

  void renew() { Steps = 0; }

  bool spend(const Token &At) {
    if (++Steps == parse_limits::ExpansionSteps)
      Log.fail(At.getLocation(),
               llvm::formatv("runaway macro: its expansion takes more than {0} steps", Steps));
    return Steps < parse_limits::ExpansionSteps;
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

template <typename Callbacks, typename... Arguments>
Callbacks &install(Preprocessor &PP, Arguments &...Given) {
  auto Owned = std::make_unique<Callbacks>(PP, Given...);
  Callbacks &Installed = *Owned;
  PP.addPPCallbacks(std::move(Owned));
  return Installed;
}

/// Only `#pragma pack` changes a value; loop hints and the like can only lose a statement.
bool isIdlePragma(const Token &Tok) {
  return tok::isPragmaAnnotation(Tok.getKind()) && Tok.isNot(tok::annot_pragma_pack) &&
         Tok.isNot(tok::annot_pragma_unused);
}

/// Takes out a `#pragma` that a macro expands to, which only nvcc's own preprocessor acts on.
class PragmaFilter {
public:
  explicit PragmaFilter(const SourceManager &Sources) : Sources(Sources) {}

  bool drops(const Token &Next) {
    SourceLocation At = Next.getLocation();
    if (Next.is(tok::hash) && At.isMacroID()) {
      Macro = Sources.getSpellingLoc(At);
      return true;
    }
    // It ends with the macro's body, in which other macros may give its arguments.
    for (; Macro.isValid() && At.isMacroID(); At = Sources.getImmediateMacroCallerLoc(At))
      if (isInSameBody(Sources.getSpellingLoc(At)))
        return true;
    Macro = SourceLocation();
    return false;
  }

private:
  bool isInSameBody(SourceLocation Spelt) const {
    return Sources.isWrittenInSameFile(Spelt, Macro) && Macro < Spelt &&
           Sources.getSpellingLineNumber(Spelt) == Sources.getSpellingLineNumber(Macro);
  }

  const SourceManager &Sources;
  /// Where its `#` is spelt.
  SourceLocation Macro;
};

/// Takes the `static_assert`s of headers out again. They decide no size, and can cost more than
/// the code around them.
class AssertionFilter {
public:
  explicit AssertionFilter(const Preprocessor &PP) : PP(PP) {}

  /// To be called before each token is added.
  void follow(const Token &Next, std::vector<Token> &Tokens) {
    if (Next.is(tok::kw_static_assert) && !PP.isInPrimaryFile()) {
      Start = Tokens.size();
      Depth = 0;
    } else if (Start && Next.isOneOf(tok::l_paren, tok::r_paren)) {
      Depth += Next.is(tok::l_paren) ? 1 : -1;
    } else if (Start && (Depth <= 0 || Next.is(tok::semi))) {
      if (Depth == 0 && Next.is(tok::semi))
        Tokens.resize(*Start);
      Start.reset();
    }
  }

private:
  const Preprocessor &PP;
  std::optional<size_t> Start;
  int Depth = 0;
};

} // namespace

struct UnitReader::Watchers {
  Watchers(Preprocessor &PP, Workspace &Shared, Problems &Log, const BraceEnds &Unneeded)
      : Doubts(install<DoubtfulValues>(PP, Log)),
        Included(install<Includes>(PP, Shared, Log, Doubts)),
        Budget(install<ExpansionBudget>(PP, Log)), Hidden(install<SkippedCode>(PP)),
        Switches(install<SwitchTests>(PP, Shared.Request)),
        Braces(install<KnownBraces>(PP, Unneeded)), Changes(install<Rewinder>(PP, Shared)) {}

  DoubtfulValues &Doubts;
  Includes &Included;
  ExpansionBudget &Budget;
  SkippedCode &Hidden;
  SwitchTests &Switches;
  KnownBraces &Braces;
  Rewinder &Changes;
};

UnitReader::UnitReader(Preprocessor &PP, Workspace &Shared, Problems &Log,
                       const BraceEnds &Unneeded)
    : PP(PP), Shared(Shared), Log(Log),
      Watch(std::make_unique<Watchers>(PP, Shared, Log, Unneeded)),
      Tests(install<ArchitectureTests>(PP, Shared.Request, Watch->Included.MayTestTarget)),
      Ahead(install<HeadersAhead>(PP, Watch->Included.InProject)) {}

UnitReader::~UnitReader() = default;

Preprocessed UnitReader::read(StringRef Directives, bool MayReadAgain) {
  WillReadAgain = MayReadAgain;
  PP.setPredefines(PP.getPredefines() + Directives.str());
  PP.EnterMainSourceFile();
  Ahead.watch(Shared.Tentative);
  // Enough for the usual standard headers; memory that stays untouched costs nothing.
  Preprocessed Result = readToEnd(Shared.PrecompiledParts ? 1 << 16 : 1 << 19);
  Result.IsMisread |= !Ahead.areAllIncluded() || Ahead.isOneMisplaced();
  Result.Skipped = std::move(Watch->Hidden.Found);
  Result.Switches = Watch->Switches.take();
  return Result;
}

Preprocessed UnitReader::readAgain(StringRef Directives) {
  Watch->Changes.rewind();
  Ahead.watch(LeftOver);
  Watch->Doubts.reset();
  Watch->Included.Count = 0;
  Watch->Included.IsReadingAgain = true;
  SourceManager &Sources = PP.getSourceManager();
  PP.EnterSourceFile(Sources.createFileID(*Sources.getFileEntryRefForID(Sources.getMainFileID()),
                                          SourceLocation(), SrcMgr::C_User),
                     nullptr, SourceLocation());
  PP.EnterSourceFile(
      Sources.createFileID(llvm::MemoryBuffer::getMemBufferCopy(Directives, "<built-in>")), nullptr,
      SourceLocation());
  return readToEnd(1 << 16);
}

bool UnitReader::readsAlike(const Target &Read, const Target &Other) const {
  return Tests.answerAlike(Read, Other);
}

Preprocessed UnitReader::readToEnd(size_t ExpectedTokens) {
  Preprocessed Result;
  auto &[Doubts, Included, Budget, Hidden, Switches, Braces, Changes] = *Watch;
  PP.setPreprocessToken(true);
  PP.setTokenWatcher([&](const Token &Tok) {
    if (!Ahead.areAllIncluded() && Tok.is(tok::identifier))
      Ahead.see(Tok.getIdentifierInfo());
    if (Included.InProject && Tok.is(tok::identifier))
      Braces.see(Tok.getIdentifierInfo());
    if (Included.MayTestTarget)
      Tests.see(Tok);
    // Arguments are expanded within one call of `Lex`, which only the end of input can cut short.
    if (!Budget.spend(Tok) && Tok.isNot(tok::eod))
      const_cast<Token &>(Tok).setKind(tok::eof);
  });

  AssertionFilter Assertions(PP);
  SystemBodies Bodies(PP);
  PragmaFilter Pragmas(PP.getSourceManager());
  Result.Tokens.reserve(ExpectedTokens);
  Token &Tok = Result.End;
  for (PP.Lex(Tok); Tok.isNot(tok::eof) && !Log.Fatal; PP.Lex(Tok)) {
    Budget.renew();
    if (isIdlePragma(Tok) || Pragmas.drops(Tok))
      continue;
    Tok.setFlagValue(ProjectFlag, Included.InProject);
    Tok.setFlag(Token::DisableExpand);
    Tok.clearFlag(Token::IsReinjected);
    Tok.clearFlag(LauncherFlag);
    Assertions.follow(Tok, Result.Tokens);
    if (Included.InProject) {
      Result.HeaderTokens += !Included.InMainFile;
      Doubts.hide(Tok, Result.Tokens);
      if (Tok.isOneOf(tok::l_brace, tok::r_brace) && !Result.Tokens.empty()) {
        Braces.Remembers = WillReadAgain && Tests.areSeen();
        Braces.follow(Tok, Result.Tokens.back());
        Ahead.follow(Tok);
      }
    } else if (Included.MaySkipBodies && Tok.is(tok::l_brace)) {
      Bodies.stepOver(Tok, Result.Tokens);
    }
    Result.Tokens.push_back(Tok);
    if (Result.Tokens.size() > parse_limits::Tokens)
      Log.fail(Tok.getLocation(), llvm::formatv("more than {0} tokens after macro expansion: a "
                                                "runaway macro, or too large a file",
                                                parse_limits::Tokens));
  }
  PP.setTokenWatcher(nullptr);
  PP.setPreprocessToken(false);
  Result.Braces = Braces.take();
  // The preprocessor has stepped over most of these.
  if (!Ahead.areAllIncluded())
    for (const KnownBrace *Each : llvm::make_second_range(Result.Braces))
      for (const IdentifierInfo *Name : llvm::make_first_range(Each->Meanings))
        Ahead.see(Name);
  Result.IsMisread = Ahead.haveChangedCode();
  Result.Installed = lackedByPreamble(std::exchange(Included.Installed, {}).Names, Shared);
  LeftOver.insert(Result.Installed.begin(), Result.Installed.end());
  Result.TestsArchitecture = Tests.areSeen();
  Result.HasLibrary = Included.HasLibrary;
  return Result;
}

} // namespace launchlint
