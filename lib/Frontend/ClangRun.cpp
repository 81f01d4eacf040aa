#include "Frontend/ClangRun.h"
#include "Frontend/ParseLimits.h"
#include "Frontend/ParsedUnit.h"
#include "Frontend/Preamble/Preamble.h"
#include "Frontend/Preprocess/BuiltinHeaders.h"
#include "Frontend/Preprocess/Compiler.h"
#include "Frontend/Preprocess/CompilerIdentity.h"
#include "Frontend/Preprocess/Rewrite.h"
#include "Frontend/Preprocess/TokenEdits.h"
#include "Frontend/Preprocess/UnitReader.h"
#include "Frontend/Recovery/Losses.h"
#include "Frontend/Recovery/OpenRecursions.h"
#include "Frontend/Recovery/ParseGuard.h"
#include "Frontend/Recovery/Problems.h"
#include "Frontend/Recovery/StandIns.h"
#include "Frontend/Recovery/SwitchedCode.h"
#include "Frontend/Recovery/UnknownLayouts.h"
#include "Frontend/Slicing/Factories.h"
#include "Frontend/Slicing/HeaderCode.h"
#include "Frontend/Slicing/LibraryLaunches.h"
#include "Frontend/Slicing/NamedKernels.h"
#include "Frontend/Slicing/NamesThatMatter.h"
#include "Frontend/Slicing/Slice.h"
#include "Frontend/Slicing/UnusedCode.h"
#include "Frontend/Workspace.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Parse/Parser.h"
#include "clang/Sema/EnterExpressionEvaluationContext.h"
#include "clang/Sema/SemaConsumer.h"
#include "clang/Serialization/ASTReader.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using llvm::Error;

namespace launchlint {
namespace {

/// The parser looks ahead, and must never reach the preprocessor's own, finished input.
constexpr int SpareEnds = 64;
/// A file with less code than this in the project's headers is parsed whole, so that `--verbose`
/// can show its errors.
constexpr size_t TokensAlwaysParsed = 20'000;

class Consumer : public SemaConsumer {
public:
  Consumer(const SourceManager &Sources, const LibraryLaunches &Libraries,
           OpenRecursions Recursions)
      : Sources(Sources), Libraries(Libraries), Recursions(std::move(Recursions)) {}

  void InitializeSema(Sema &S) override { Analyser = &S; }

  bool shouldSkipFunctionBody(Decl *Function) override {
    return Sources.isInSystemHeader(Function->getLocation()) &&
           !Libraries.Followed.contains(Function->getLocation());
  }

  void HandleCXXImplicitFunctionInstantiation(FunctionDecl *Function) override {
    Made.note(Function);
    auto IsGlobal = [](const AnnotateAttr *Each) {
      return Each->getAnnotation() == marker::GlobalFunction;
    };
    std::deque<Sema::PendingImplicitInstantiation> &Queue = Analyser->PendingInstantiations;
    if (Queue.empty() || Queue.back().first != Function)
      return;
    if (HoldsKernelsBack && llvm::any_of(Function->specific_attrs<AnnotateAttr>(), IsGlobal))
      HeldBack.try_emplace(Function->getCanonicalDecl(), Queue.back());
    else if (Recursions.continuesOne(Function, *Analyser))
      OpenRecursions::withdraw(Function);
    else
      return;
    Queue.pop_back();
  }

  /// While this is set, the kernels that are to be instantiated move to `HeldBack`.
  bool HoldsKernelsBack = false;
  llvm::DenseMap<const FunctionDecl *, Sema::PendingImplicitInstantiation> HeldBack;
  Factories Made;

private:
  const SourceManager &Sources;
  const LibraryLaunches &Libraries;
  OpenRecursions Recursions;
  Sema *Analyser = nullptr;
};

} // namespace

struct ClangRun::State {
  State(Workspace &Shared, bool IsDevice) : Shared(Shared), IsDevice(IsDevice) {}

  Error createPreprocessor(bool IsPreamble);
  /// A `Writer` learns what is loaded, and so writes only what is added to that.
  Error loadPreamble(ASTDeserializationListener *Writer = nullptr);
  Error readTokens(TranslationUnitKind Kind, StringRef Directives);
  void rewriteTokens();
  void parseTokens();
  bool instantiate(ArrayRef<const FunctionDecl *> Kernels);
  void afterTheEnd(llvm::function_ref<void()> Instantiate);
  std::string wayToDeclare(StringRef Name) const;
  Error failure() const;

  Workspace &Shared;
  bool IsDevice;
  Problems Log;
  Preprocessed Text;
  /// As they were read, and as they are to be parsed.
  TokenList Read, Tokens;
  BraceEnds Unneeded;
  /// Absent if all is parsed.
  std::optional<Slice> Kept;
  std::optional<NamedKernels> Named;
  UnknownLayouts Layouts{Log};
  SwitchedCode Switched;
  LibraryLaunches Libraries;
  CompilerInstance Clang;
  Consumer *Listening = nullptr;
  std::unique_ptr<Parser> TheParser;
  std::optional<UnitReader> Reader;
  std::optional<CodeMap> Map;
  /// What other readings could not find.
  std::vector<Problems::Entry> AlsoMissing;
  std::optional<StandIns> Unknowns;
  std::optional<ParsedUnit> Unit;
};

Error ClangRun::State::failure() const {
  if (!Log.Fatal)
    return Error::success();
  return llvm::createStringError(Clang.hasSourceManager()
                                     ? describe(*Log.Fatal, Clang.getSourceManager())
                                     : Log.Fatal->Message);
}

Error ClangRun::State::createPreprocessor(bool IsPreamble) {
  Clang.setVirtualFileSystem(Shared.Files);
  Clang.createDiagnostics(&Log, /*ShouldOwnClient=*/false);
  DiagnosticsEngine &Engine = Clang.getDiagnostics();
  std::vector<std::string> Arguments = compilerArguments(Shared, IsPreamble);
  auto Pointers = llvm::map_to_vector(Arguments, [](const std::string &S) { return S.c_str(); });
  if (!CompilerInvocation::CreateFromArgs(Clang.getInvocation(), Pointers, Engine) ||
      !Clang.createTarget())
    return llvm::createStringError(Log.Errors.empty() ? "Clang refused its options"
                                                      : Log.Errors.front().Message);
  // This also silences the warnings that Clang makes errors and nvcc does not.
  Engine.setSeverityForAll(diag::Flavor::WarningOrError, diag::Severity::Ignored);
  Engine.setSeverity(diag::warn_pp_undef_identifier, diag::Severity::Warning, {});
  // `Problems` decides whether it is fatal.
  Engine.setSeverity(diag::err_template_recursion_depth_exceeded, diag::Severity::Error, {});
  Engine.setSuppressSystemWarnings(true);
  Engine.setShowOverloads(Ovl_Best);

  Clang.createFileManager();
  Clang.createSourceManager();
  std::string Main = IsPreamble ? (builtin::Own + "/keywords.h").str() : Shared.Request.File;
  if (!Clang.InitializeSourceManager(FrontendInputFile(Main, Language::CXX, IsPreamble)))
    return llvm::createStringError("cannot be read");
  Clang.createPreprocessor(IsPreamble ? TU_Prefix : TU_Complete);
  Clang.createASTContext();
  return Error::success();
}

Error ClangRun::State::loadPreamble(ASTDeserializationListener *Writer) {
  Preprocessor &PP = Clang.getPreprocessor();
  std::string Rest = llvm::join(llvm::drop_begin(Shared.Preamble, Shared.PrecompiledParts), "");
  if (!Shared.PrecompiledParts) {
    PP.getBuiltinInfo().initializeBuiltins(PP.getIdentifierTable(), PP.getLangOpts());
    PP.setPredefines(PP.getPredefines() + Rest);
    return Error::success();
  }
  Clang.createPCHExternalASTSource(precompiledPath(Shared.PrecompiledParts),
                                   DisableValidationForModuleKind::All,
                                   /*AllowPCHWithCompilerErrors=*/true, Writer, false);
  if (!Clang.getASTContext().getExternalSource())
    return llvm::createStringError("the precompiled headers cannot be loaded");
  PP.setPredefines(Rest);
  return Error::success();
}

Error ClangRun::State::readTokens(TranslationUnitKind Kind, StringRef Directives) {
  Clang.createSema(Kind, nullptr);
  // The parser owns the handlers of pragmas, so it must exist before the preprocessor runs.
  TheParser = std::make_unique<Parser>(Clang.getPreprocessor(), Clang.getSema(),
                                       /*SkipFunctionBodies=*/Shared.Request.Shortcuts);
  // Comments and some pragmas reach Sema at once, and it expects to be somewhere.
  llvm::SaveAndRestore<DeclContext *> Outermost(Clang.getSema().CurContext,
                                                Clang.getASTContext().getTranslationUnitDecl());
  presentProjectCompiler(Clang.getPreprocessor(), Shared);
  Reader.emplace(Clang.getPreprocessor(), Shared, Log, Unneeded);
  Text = Reader->read(Directives, /*MayReadAgain=*/!IsDevice && Shared.Request.Shortcuts);
  Text.Tokens.insert(Text.Tokens.end(), SpareEnds, Text.End);
  Read = TokenList(std::move(Text.Tokens));
  if (Read.tooDeep() != NoToken)
    Log.fail(Read[Read.tooDeep()].getLocation(),
             llvm::formatv("brackets nest more than {0} deep", parse_limits::BracketDepth));
  return failure();
}

void ClangRun::State::rewriteTokens() {
  IdentifierTable &Identifiers = Clang.getPreprocessor().getIdentifierTable();
  separateOverloads(Tokens, IsDevice, Identifiers);
  TokenEdits Edits;
  shieldFromUnknowns(Tokens, Edits);
  repairUnknownMacros(Tokens, Clang.getSourceManager(), Edits);
  Edits.applyTo(Tokens, Identifiers);
  Tokens = rewriteDialect(Tokens, Identifiers);
}

void ClangRun::State::parseTokens() {
  Sema &S = Clang.getSema();
  Preprocessor &PP = Clang.getPreprocessor();
  // Real tokens are marked as expanded already; stand-ins blank others with an empty macro.
  PP.EnterTokenStream((Unknowns ? Unknowns->tokens() : Tokens).all(),
                      /*DisableMacroExpansion=*/false, /*IsReinject=*/false);
  ParseGuard Guard(S, Log);
  Log.ErrorsOfPreprocessor = Log.Errors.size();
  PP.setTokenWatcher([&](const Token &Lexed) {
    Log.ParsedUpTo = Lexed.getLocation();
    if (Unknowns)
      Unknowns->follow(Lexed);
    Guard.check(const_cast<Token &>(Lexed));
  });
  // With no warning wanted, Sema skips its flow analyses.
  Clang.getDiagnostics().setIgnoreAllWarnings(true);
  // Nor need it look up which pragmas hold at each place where it might warn.
  Clang.getDiagnostics().ResetPragmas();
  if (ExternalASTSource *Precompiled = Clang.getASTContext().getExternalSource())
    Precompiled->StartTranslationUnit(&Clang.getASTConsumer());
  TheParser->Initialize();
  Parser::DeclGroupPtrTy Declarations;
  Sema::ModuleImportState Imports;
  EnterExpressionEvaluationContext Evaluated(
      S, Sema::ExpressionEvaluationContext::PotentiallyEvaluated);
  bool AtEnd = TheParser->ParseFirstTopLevelDecl(Declarations, Imports);
  while (!AtEnd && !Log.Fatal)
    AtEnd = TheParser->ParseTopLevelDecl(Declarations, Imports);
  PP.setTokenWatcher(nullptr);
}

ClangRun::ClangRun(std::unique_ptr<State> Self) : Self(std::move(Self)) {}
ClangRun::ClangRun(ClangRun &&) noexcept = default;
ClangRun &ClangRun::operator=(ClangRun &&) noexcept = default;
ClangRun::~ClangRun() = default;

Expected<ClangRun> ClangRun::begin(Workspace &Shared, const Target *Device, BraceEnds Unneeded) {
  auto Self = std::make_unique<State>(Shared, Device != nullptr);
  Self->Unneeded = std::move(Unneeded);
  if (Error Failure = Self->createPreprocessor(/*IsPreamble=*/false))
    return Failure;
  if (Error Failure = Self->loadPreamble())
    return Failure;
  CompilerInstance &Clang = Self->Clang;
  auto Listening = std::make_unique<Consumer>(Clang.getSourceManager(), Self->Libraries,
                                              OpenRecursions(Self->Tokens, Self->Log));
  Self->Listening = Listening.get();
  Clang.setASTConsumer(std::move(Listening));
  Clang.getASTContext().setASTMutationListener(&Self->Layouts);
  if (Error Failure = Self->readTokens(TU_Complete, directivesOfPass(Shared.Request, Device)))
    return Failure;
  Self->Libraries.find(Self->Read, Self->Text.HasLibrary, Shared.Request.Launchers,
                       Clang.getPreprocessor());
  return ClangRun(std::move(Self));
}

Expected<std::string> ClangRun::precompile(Workspace &Shared) {
  State Self(Shared, /*IsDevice=*/false);
  if (Error Failure = Self.createPreprocessor(/*IsPreamble=*/true))
    return Failure;
  CompilerInstance &Clang = Self.Clang;
  auto Output = std::make_shared<PCHBuffer>();
  Clang.setASTConsumer(std::make_unique<PCHGenerator>(
      Clang.getPreprocessor(), Clang.getModuleCache(), "preamble", "", Output,
      Clang.getCodeGenOpts(), ArrayRef<std::shared_ptr<ModuleFileExtension>>(),
      /*AllowASTWithErrors=*/true));
  Clang.getASTContext().setASTMutationListener(Clang.getASTConsumer().GetASTMutationListener());
  if (Error Failure = Self.loadPreamble(Clang.getASTConsumer().GetASTDeserializationListener()))
    return Failure;
  if (Error Failure = Self.readTokens(TU_Prefix, ""))
    return Failure;
  Self.Tokens = std::move(Self.Read);
  Self.rewriteTokens();
  Self.parseTokens();
  if (Error Failure = Self.failure())
    return Failure;
  Clang.getASTConsumer().HandleTranslationUnit(Clang.getASTContext());
  if (!Output->IsComplete)
    return llvm::createStringError("the headers cannot be precompiled");
  return std::string(Output->Data.data(), Output->Data.size());
}

bool ClangRun::testsArchitecture() const { return Self->Text.TestsArchitecture; }

bool ClangRun::isMisread() const { return Self->Text.IsMisread; }

const GpuSwitches &ClangRun::switches() const { return Self->Text.Switches; }

std::string ClangRun::wantedMacro() const {
  const TokenList &Tokens = Self->Read;
  const SourceManager &Sources = Self->Clang.getSourceManager();
  auto IsOwnLaunch = [&](TokenIndex I) {
    return inProject(Tokens[I]) && beginsLaunch(Tokens, I) &&
           Sources.isWrittenInMainFile(Sources.getExpansionLoc(Tokens[I].getLocation()));
  };
  for (const SkippedText &Each : Self->Text.Skipped)
    if (Each.IsInMainFile && Each.Text.contains("<<<"))
      return llvm::any_of(llvm::seq(Tokens.size()), IsOwnLaunch) ? "" : Each.Macro.str();
  return "";
}

std::string ClangRun::State::wayToDeclare(StringRef Name) const {
  for (const SkippedText &Each : Text.Skipped)
    if (Each.declares(Name))
      return llvm::formatv("{0} declares it only if {1} is defined; pass -D{1}",
                           llvm::sys::path::filename(Each.File), Each.Macro);
  if (!Log.MissingHeaders.empty())
    return Log.MissingHeaders.front().Message + "; pass -I with its folder";
  return llvm::formatv("if the build defines it, pass -D{0}=VALUE", Name);
}

bool ClangRun::kernelsAffectHost() const { return launchlint::kernelsAffectHost(Self->Read); }

bool ClangRun::isWorthSlicing() const {
  return Self->Text.HeaderTokens > TokensAlwaysParsed && !kernelsAffectHost();
}

bool ClangRun::hasLaunch() const {
  const TokenList &Tokens = Self->Read;
  return llvm::any_of(llvm::seq(Tokens.size()), [&](TokenIndex I) {
    return inProject(Tokens[I]) && (beginsLaunch(Tokens, I) || leadsToLaunch(Tokens[I]));
  });
}

const CodeMap &ClangRun::map() {
  if (!Self->Map)
    Self->Libraries.addUses(
        Self->Map.emplace(Self->Read, Self->Text.Braces, Self->Clang.getSourceManager()));
  return *Self->Map;
}

Expected<CodeMap> ClangRun::mapFor(const Target &Device) {
  // This gives the braces their contents.
  map();
  CompilerInstance &Clang = Self->Clang;
  Problems &Log = Self->Log;
  llvm::SaveAndRestore<DeclContext *> Outermost(Clang.getSema().CurContext,
                                                Clang.getASTContext().getTranslationUnitDecl());
  llvm::SaveAndRestore OwnHeaders(Log.MissingHeaders, {}), OwnErrors(Log.Errors, {});
  Preprocessed Text = Self->Reader->readAgain(directivesOfPass(Self->Shared.Request, &Device));
  if (Error Failure = Self->failure())
    return Failure;
  llvm::append_range(Self->AlsoMissing, Log.MissingHeaders);
  TokenList Tokens(std::move(Text.Tokens));
  Self->Libraries.markNames(Tokens);
  CodeMap Map(Tokens, Text.Braces, Clang.getSourceManager());
  Self->Libraries.addUses(Map);
  Map.InstalledHeaders = std::move(Text.Installed);
  Map.IsMisread = Text.IsMisread;
  return Map;
}

bool ClangRun::sharesMap(const Target &Mapped, const Target &Other) const {
  return Self->Reader->readsAlike(Mapped, Other);
}

bool ClangRun::needsCxx20() const {
  // Before C++20 these are identifiers, which no other identifier can follow.
  ArrayRef<Token> Tokens = Self->Read.all();
  for (auto [Tok, Next] : llvm::zip(Tokens, Tokens.drop_front(!Tokens.empty()))) {
    if (!inProject(Tok) || Tok.isNot(tok::identifier))
      continue;
    StringRef Name = Tok.getIdentifierInfo()->getName();
    if (Name == "requires" || ((Name == "concept" || Name == "consteval" || Name == "constinit") &&
                               (Next.is(tok::identifier) || isTypeKeyword(Next.getKind()))))
      return true;
  }
  return false;
}

bool ClangRun::opensStd() const {
  const TokenList &Tokens = Self->Read;
  return llvm::any_of(llvm::seq(TokenIndex(Tokens.all().size())), [&](TokenIndex I) {
    if (!Tokens.is(I, tok::kw_namespace) || !inProject(Tokens[I]))
      return false;
    TokenIndex Name = I + 1 + Tokens.is(I + 1, tok::coloncolon);
    return Tokens.is(Name, tok::identifier) && Tokens.identifier(Name)->isStr("std") &&
           Tokens.is(Name + 1, tok::semi);
  });
}

std::string ClangRun::weakenSwitchedCode() {
  Self->Switched.weaken(Self->Read, Self->Clang.getPreprocessor(), Self->Shared.Request);
  return Self->Switched.macro().str();
}

void ClangRun::dropUnusedHeaderCode() {
  launchlint::dropUnusedHeaderCode(Self->Read, Self->Clang.getSourceManager(),
                                   Self->Clang.getPreprocessor().getIdentifierTable());
}

void ClangRun::keepOnly(const Slice &Needed) {
  Self->Read = Needed.cut(Self->Read);
  Self->Kept = Needed;
}

bool ClangRun::keepOnly(const KernelInstances &Wanted, const std::set<std::string> &TypeNames,
                        const SparedBodies &Spared) {
  std::optional<NamedKernels> &Named = Self->Named;
  Named = NamedKernels::write(Wanted, Self->Clang.getPreprocessor());
  if (!Named)
    return false;
  Slice::NameSet Mentioned = Named->mentions();
  for (const std::string &Name : TypeNames)
    Mentioned.insert(Self->Clang.getPreprocessor().getIdentifierInfo(Name));
  keepOnly(Slice::ofKernelsAlone(map(), Spared, Mentioned));
  Self->Read = Named->appendedTo(Self->Read);
  return true;
}

bool ClangRun::lacksInstance() const {
  return Self->Named && !Self->Named->areAllFoundIn(Self->Unit->Declarations);
}

Expected<ParsedUnit &> ClangRun::parse() {
  const SourceManager &Sources = Self->Clang.getSourceManager();
  Sema &S = Self->Clang.getSema();
  bool Shortcuts = Self->Shared.Request.Shortcuts;
  // What is left of a neighbour's headers may be there for other files to call.
  bool DropsHelpers = !Self->Shared.Request.IsNeighbour;
  Self->Tokens = Shortcuts ? dropUnusedDeclarations(Self->Read, Sources, DropsHelpers) : Self->Read;
  Self->Listening->HoldsKernelsBack = Shortcuts && !launchlint::kernelsAffectHost(Self->Tokens);
  Self->rewriteTokens();
  Self->Unknowns.emplace(S, Self->Tokens);
  Self->parseTokens();
  if (Shortcuts && !Self->Log.Fatal)
    Self->afterTheEnd([&] { Self->Listening->Made.construct(S); });
  Self->Listening->HoldsKernelsBack = false;
  if (Error Failure = Self->failure())
    return Failure;

  ParsedUnit &Unit = Self->Unit.emplace(ParsedUnit{.Context = S.getASTContext()});
  for (Decl *Declaration : Unit.Context.getTranslationUnitDecl()->noload_decls())
    if (!Declaration->isFromASTFile() && !Declaration->isImplicit() &&
        Declaration->getLocation().isValid() &&
        !Sources.isInSystemHeader(Declaration->getLocation()))
      Unit.Declarations.push_back(Declaration);
  Unit.Instantiate = std::bind_front(&State::instantiate, Self.get());
  // A neighbour's slice has all the host's code.
  if (Self->Kept && !Self->Shared.Request.IsNeighbour) {
    Unit.MayLackUseOf = std::bind_front(&Slice::mayLackUseOf, &*Self->Kept);
    Unit.MayLackSetterOf = std::bind_front(&Slice::mayLackSetterOf, &*Self->Kept);
  }
  Unit.WayToDeclare = std::bind_front(&State::wayToDeclare, Self.get());
  Unit.Launchers = Self->Shared.Request.Launchers;
  Unit.Followed = Self->Libraries.Followed;
  recordLosses(Self->Unknowns->tokens(), Self->Log, Unit);
  Self->Switched.recordIn(Unit);
  return Unit;
}

Error ClangRun::failure() const { return Self->failure(); }

bool ClangRun::State::instantiate(ArrayRef<const FunctionDecl *> Kernels) {
  Sema &S = Clang.getSema();
  for (const FunctionDecl *Each : Kernels)
    if (auto Held = Listening->HeldBack.find(Each->getCanonicalDecl());
        Held != Listening->HeldBack.end()) {
      S.PendingInstantiations.push_back(Held->second);
      Listening->HeldBack.erase(Held);
    }
  if (S.PendingInstantiations.empty())
    return false;
  afterTheEnd([&] { S.PerformPendingInstantiations(); });
  return true;
}

void ClangRun::State::afterTheEnd(llvm::function_ref<void()> Instantiate) {
  Sema &S = Clang.getSema();
  // Sema has left the unit's scope, in which it declares built-in functions on their first use.
  llvm::SaveAndRestore InUnit(S.TUScope, TheParser->getCurScope());
  EnterExpressionEvaluationContext Evaluated(
      S, Sema::ExpressionEvaluationContext::PotentiallyEvaluated);
  Instantiate();
}

bool ClangRun::hasErrorsInMainFile() const {
  const SourceManager &Sources = Self->Clang.getSourceManager();
  return llvm::any_of(Self->Log.Errors, [&](const Problems::Entry &Problem) {
    return !Problem.Message.empty() &&
           Sources.isWrittenInMainFile(Sources.getExpansionLoc(Problem.At));
  });
}

std::vector<std::string> ClangRun::problems() const {
  std::vector<std::string> Lines;
  for (const auto *Entries : {&Self->Log.MissingHeaders, &Self->Log.Errors, &Self->AlsoMissing})
    for (const Problems::Entry &Problem : *Entries)
      if (!Problem.Message.empty())
        Lines.push_back(describe(Problem, Self->Clang.getSourceManager()));
  return Lines;
}

} // namespace launchlint
