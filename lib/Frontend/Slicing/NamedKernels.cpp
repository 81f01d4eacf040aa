#include "Frontend/Slicing/NamedKernels.h"
#include "clang/AST/Expr.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace launchlint {
namespace {

constexpr llvm::StringLiteral VariablePrefix = "__launchlint_kernel_";

/// With a space between its tokens.
std::string spaced(const std::string &Text, const LangOptions &Language) {
  Lexer Raw(SourceLocation(), Language, Text.data(), Text.data(), Text.data() + Text.size());
  std::string Words;
  Token Next;
  for (Raw.LexFromRawLexer(Next); Next.isNot(tok::eof); Raw.LexFromRawLexer(Next))
    Words.append(Raw.getBufferLocation() - Next.getLength(), Next.getLength()).push_back(' ');
  return Words;
}

bool pointsToKernel(const Decl *Declared) {
  const auto *Variable = dyn_cast<VarDecl>(Declared);
  return Variable && Variable->getIdentifier() && Variable->getName().starts_with(VariablePrefix) &&
         !Variable->isInvalidDecl() && Variable->getInit() &&
         !Variable->getInit()->isInstantiationDependent();
}

} // namespace

std::optional<NamedKernels> NamedKernels::write(const KernelInstances &Wanted, Preprocessor &PP) {
  const SourceManager &Sources = PP.getSourceManager();
  llvm::StringMap<FileID> Files;
  TokenWriter Out(PP.getIdentifierTable(), /*Expected=*/0);
  NamedKernels Made;
  for (const KernelInstance &Each : Wanted) {
    auto [File, IsNew] = Files.try_emplace(Each.File);
    if (OptionalFileEntryRef Entry =
            IsNew ? PP.getFileManager().getOptionalFileRef(Each.File) : std::nullopt)
      File->second = Sources.translateFile(*Entry);
    if (File->second.isInvalid())
      return std::nullopt;
    // Findings say where a kernel is instantiated.
    Token At;
    At.startToken();
    At.setLocation(Sources.getComposedLoc(File->second, Each.Offset));
    At.setFlag(ProjectFlag);
    Out.write(StringRef("static auto * " + VariablePrefix.str() + std::to_string(Made.Count++) +
                        " = & " + spaced(Each.Spelling, PP.getLangOpts()) + ";")
                  .copy(PP.getPreprocessorAllocator()),
              At);
  }
  Made.Code = Out.finish();
  return Made;
}

llvm::DenseSet<const IdentifierInfo *> NamedKernels::mentions() const {
  llvm::DenseSet<const IdentifierInfo *> Names;
  for (const Token &Each : Code.all())
    if (Each.is(tok::identifier))
      Names.insert(Each.getIdentifierInfo());
  return Names;
}

TokenList NamedKernels::appendedTo(const TokenList &Others) const {
  ArrayRef<Token> Before =
      Others.all().take_until([](const Token &Each) { return Each.is(tok::eof); });
  std::vector<Token> All;
  All.reserve(Others.size() + Code.size());
  for (ArrayRef<Token> Part : {Before, Code.all(), Others.all().drop_front(Before.size())})
    llvm::append_range(All, Part);
  return TokenList(std::move(All));
}

bool NamedKernels::areAllFoundIn(ArrayRef<Decl *> Declarations) const {
  return size_t(llvm::count_if(Declarations, pointsToKernel)) == Count;
}

} // namespace launchlint
