#include "Frontend/Slicing/NamedKernels.h"
#include "clang/AST/Expr.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/StringSaver.h"

using namespace clang;

namespace launchlint {
namespace {

constexpr llvm::StringLiteral VariablePrefix = "__launchlint_kernel_";

/// Appends the tokens of `Text`, all in one place of the project's.
void append(std::vector<Token> &Tokens, const llvm::Twine &Text, SourceLocation At,
            Preprocessor &PP) {
  // Literals point into it.
  StringRef Kept = llvm::StringSaver(PP.getPreprocessorAllocator()).save(Text);
  Lexer Raw(SourceLocation(), PP.getLangOpts(), Kept.begin(), Kept.begin(), Kept.end());
  Token Next;
  for (Raw.LexFromRawLexer(Next); Next.isNot(tok::eof); Raw.LexFromRawLexer(Next)) {
    Next.setLocation(At);
    Next.setFlag(ProjectFlag);
    if (Next.is(tok::raw_identifier))
      Next = makeToken(Next.getRawIdentifier(), Next, PP.getIdentifierTable());
    Tokens.push_back(Next);
  }
}

bool pointsToKernel(const Decl *Declared) {
  const auto *Variable = dyn_cast<VarDecl>(Declared);
  if (!Variable || !Variable->getIdentifier() || !Variable->getName().starts_with(VariablePrefix))
    return false;
  const auto *Address = dyn_cast_or_null<UnaryOperator>(Variable->getInit());
  const auto *Named = Address ? dyn_cast<DeclRefExpr>(Address->getSubExpr()) : nullptr;
  return Named && isa<FunctionDecl>(Named->getDecl()) && Named->getDecl()->isUsed();
}

} // namespace

std::optional<NamedKernels> NamedKernels::write(const KernelInstances &Wanted, Preprocessor &PP) {
  const SourceManager &Sources = PP.getSourceManager();
  llvm::StringMap<FileID> Files;
  NamedKernels Made;
  for (auto [Position, Each] : llvm::enumerate(Wanted)) {
    auto [File, IsNew] = Files.try_emplace(Each.File);
    if (OptionalFileEntryRef Entry =
            IsNew ? PP.getFileManager().getOptionalFileRef(Each.File) : std::nullopt)
      File->second = Sources.translateFile(*Entry);
    if (File->second.isInvalid())
      return std::nullopt;
    // Findings say where a kernel is instantiated.
    append(
        Made.Code,
        llvm::formatv(Each.IsUsed ? "static auto *{0}{1} = &{2};" : "extern decltype(&{2}) {0}{1};",
                      VariablePrefix, Position, Each.Spelling),
        Sources.getComposedLoc(File->second, Each.Offset), PP);
    Made.Count += Each.IsUsed;
  }
  return Made;
}

llvm::DenseSet<const IdentifierInfo *> NamedKernels::mentions() const {
  llvm::DenseSet<const IdentifierInfo *> Names;
  for (const Token &Each : Code)
    if (Each.is(tok::identifier))
      Names.insert(Each.getIdentifierInfo());
  return Names;
}

TokenList NamedKernels::appendedTo(const TokenList &Others) const {
  ArrayRef<Token> Before =
      Others.all().take_until([](const Token &Each) { return Each.is(tok::eof); });
  std::vector<Token> All;
  All.reserve(Others.size() + Code.size());
  for (ArrayRef<Token> Part : {Before, ArrayRef(Code), Others.all().drop_front(Before.size())})
    llvm::append_range(All, Part);
  return TokenList(std::move(All));
}

bool NamedKernels::areAllFoundIn(ArrayRef<Decl *> Declarations) const {
  return size_t(llvm::count_if(Declarations, pointsToKernel)) == Count;
}

} // namespace launchlint
