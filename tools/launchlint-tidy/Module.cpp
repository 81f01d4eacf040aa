// The clang-tidy module. clang-tidy's own AST is one pass for one target, so the file goes through
// the same pipeline and cache as on the command line, with the flags that clang-tidy was given.

#include "Checks.h"
#include "Driver/Engine.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "clang-tidy/GlobList.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;
using namespace clang::tidy;

namespace launchlint {
namespace {

constexpr llvm::StringLiteral ArchsOption = "launch.Archs";
constexpr StringRef DriverMacros[] = {"__CUDA_ARCH_LIST__", "__GCC_HAVE_DWARF2_CFI_ASM"};

std::string absolute(const FileManager &Files, StringRef Path) {
  SmallString<256> Result(Path);
  Files.makeAbsolutePath(Result);
  llvm::sys::path::remove_dots(Result);
  return Result.str().str();
}

/// The flags behind a preprocessor's settings, less what Clang's driver added.
std::vector<std::string> flagsOf(const Preprocessor &PP) {
  const HeaderSearchOptions &Search = PP.getHeaderSearchInfo().getHeaderSearchOpts();
  std::vector<std::string> Flags;
  for (const HeaderSearchOptions::Entry &Folder : Search.UserEntries) {
    // The driver's folders come last, and begin with Clang's own or the C++ library's.
    bool IsSystem = Folder.Group != frontend::Angled && Folder.Group != frontend::Quoted;
    StringRef Path = Folder.Path;
    if (IsSystem && (Path.starts_with(Search.ResourceDir) || Path.contains("/c++/")))
      break;
    Flags.insert(Flags.end(), {IsSystem ? "-isystem" : "-I", absolute(PP.getFileManager(), Path)});
  }
  for (const auto &[Macro, IsUndefined] : PP.getPreprocessorOpts().Macros)
    if (!llvm::is_contained(DriverMacros, StringRef(Macro).split('=').first))
      Flags.push_back((IsUndefined ? "-U" : "-D") + Macro);
  for (const std::string &Header : PP.getPreprocessorOpts().Includes)
    if (!StringRef(Header).starts_with("__clang_"))
      Flags.insert(Flags.end(), {"-include", absolute(PP.getFileManager(), Header)});

  const LangOptions &Language = PP.getLangOpts();
  if (Language.CPlusPlus20)
    Flags.push_back("-std=" +
                    std::string(LangStandard::getLangStandardForKind(Language.LangStd).getName()));
  if (Language.HIP)
    Flags.insert(Flags.end(), {"-x", "hip"});
  return Flags;
}

/// The opt-in checks that clang-tidy's list asks for by something narrower than `launch-*`.
std::string optedIn(StringRef Globs) {
  SmallVector<StringRef> Parts;
  llvm::SplitString(Globs, Parts, ", \n");
  llvm::erase_if(Parts, [](StringRef Glob) {
    return !Glob.consume_front("launch-") || Glob.starts_with("*");
  });
  GlobList Narrow(llvm::join(Parts, ","));
  std::vector<std::string> Names;
  for (const CheckInfo &Check : allChecks())
    if (!Check.OnByDefault && Narrow.contains(Check.Name))
      Names.push_back(Check.Name);
  return llvm::join(Names, ",");
}

CharSourceRange rangeOf(const Location &Span, SourceManager &Sources) {
  OptionalFileEntryRef File = Sources.getFileManager().getOptionalFileRef(Span.File);
  if (!Span || !File)
    return {};
  FileID Id = Sources.getOrCreateFileID(*File, SrcMgr::C_User);
  // Clang's columns count a byte order mark, and ours do not.
  bool AfterMark = Span.Line == 1 && Sources.getBufferData(Id).starts_with("\xEF\xBB\xBF");
  unsigned Column = std::max(Span.Column, 1U) + (AfterMark ? 3 : 0);
  return CharSourceRange::getCharRange(
      Sources.translateLineCol(Id, Span.Line, Column),
      Sources.translateLineCol(Id, Span.Line, Column + Span.Length));
}

DiagnosticIDs::Level levelOf(Level Severity) {
  switch (Severity) {
  case Level::Error:
    return DiagnosticIDs::Error;
  case Level::Warning:
    return DiagnosticIDs::Warning;
  case Level::Remark:
    return DiagnosticIDs::Remark;
  }
  llvm_unreachable("unknown level");
}

/// Stands for any one of the checks. The first that is enabled runs the engine for them all.
class LaunchCheck : public ClangTidyCheck {
public:
  LaunchCheck(StringRef Name, ClangTidyContext *Context)
      : ClangTidyCheck(Name, Context), Context(*Context) {
    auto First = llvm::find_if(
        allChecks(), [&](const CheckInfo &Check) { return Context->isCheckEnabled(Check.Name); });
    RunsEngine = First != allChecks().end() && First->Name == Name;
  }

  void storeOptions(ClangTidyOptions::OptionMap &Stored) override {
    Stored[ArchsOption] = StringRef(archs());
  }

  void registerPPCallbacks(const SourceManager &, Preprocessor *PP, Preprocessor *) override {
    if (RunsEngine)
      Flags = flagsOf(*PP);
  }

  void registerMatchers(ast_matchers::MatchFinder *Finder) override {
    if (RunsEngine)
      Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
  }

  void check(const ast_matchers::MatchFinder::MatchResult &Match) override {
    SourceManager &Sources = *Match.SourceManager;
    LintRequest Request{.File = absolute(Sources.getFileManager(), Context.getCurrentFile()),
                        .CommandFolder = "/",
                        .Flags = Flags,
                        .Archs = archs(),
                        .Checks = optedIn(Context.getOptions().Checks.value_or(""))};
    llvm::Expected<std::vector<Finding>> Findings = lintFile(Request);
    if (!Findings) {
      configurationDiag("launchlint: %0", DiagnosticIDs::Error) << toString(Findings.takeError());
      return;
    }
    for (const Finding &Found : *Findings)
      if (Context.isCheckEnabled(Found.Check))
        report(Found, Sources);
  }

private:
  std::string archs() const { return Context.getOptions().CheckOptions.lookup(ArchsOption).Value; }

  void report(const Finding &Found, SourceManager &Sources) {
    CharSourceRange Range = rangeOf(Found.Where, Sources);
    SmallVector<FixItHint> Hints;
    for (const Edit &Each : Found.Fix)
      Hints.push_back(FixItHint::CreateReplacement(rangeOf(Each.Where, Sources), Each.Text));
    auto Say = [&](CharSourceRange Where, DiagnosticIDs::Level Level) {
      return Where.isValid() ? Context.diag(Found.Check, Where.getBegin(), "%0", Level)
                             : Context.diag(Found.Check, "%0", Level);
    };
    Say(Range, levelOf(Found.Severity)) << Found.Message << Range << ArrayRef(Hints);
    for (const Note &Each : Found.Notes)
      Say(rangeOf(Each.Where, Sources), DiagnosticIDs::Note) << Each.Message;
  }

  ClangTidyContext &Context;
  bool RunsEngine = false;
  std::vector<std::string> Flags;
};

class LaunchModule : public ClangTidyModule {
public:
  void addCheckFactories(ClangTidyCheckFactories &Factories) override {
    for (const CheckInfo &Check : allChecks())
      Factories.registerCheck<LaunchCheck>(Check.Name);
  }
};

const ClangTidyModuleRegistry::Add<LaunchModule> Registration("launchlint",
                                                              "Checks CUDA and HIP launches.");

} // namespace
} // namespace launchlint
