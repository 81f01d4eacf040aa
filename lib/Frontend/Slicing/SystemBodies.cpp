#include "Frontend/Slicing/SystemBodies.h"
#include "Frontend/Preprocess/Tokens.h"
#include "Frontend/Slicing/KnownBraces.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;
using namespace clang::tok;

namespace launchlint {
namespace {

/// How far back a declaration's start is looked for, which keeps the search linear.
constexpr size_t LongestHead = 400;

/// The declaration that the tokens end in; empty if braces in it hide where it starts.
ArrayRef<Token> lastDeclarationIn(ArrayRef<Token> Tokens) {
  int Depth = 0;
  for (size_t Length = 0; Length < std::min(Tokens.size(), LongestHead); ++Length) {
    const Token &Each = Tokens[Tokens.size() - 1 - Length];
    Depth += Each.is(r_paren) - Each.is(l_paren);
    if (!Each.isOneOf(semi, l_brace, r_brace))
      continue;
    ArrayRef<Token> Head = Tokens.take_back(Length);
    bool Starts = Depth == 0 && !Head.empty() && !Head[0].isAnnotation() &&
                  (Head[0].getIdentifierInfo() || Head[0].isOneOf(tilde, l_square));
    return Starts ? Head : ArrayRef<Token>();
  }
  return {};
}

ArrayRef<Token> withoutLastParentheses(ArrayRef<Token> Head) {
  for (int Depth = 0; !Head.empty();) {
    Depth += Head.back().is(r_paren) - Head.back().is(l_paren);
    Head = Head.drop_back();
    if (Depth == 0)
      break;
  }
  return Head;
}

/// As the names in `[=] __host__ __device__` do.
bool followsCaptures(ArrayRef<Token> Head) {
  while (!Head.empty() && Head.back().is(identifier))
    Head = Head.drop_back();
  return Head.size() > 1 && Head.back().is(r_square) && Head.drop_back().back().isNot(r_square);
}

/// Whether it ends in a function's parameters, or in a constructor's last initialiser.
bool isFunctionHead(ArrayRef<Token> Head) {
  while (!Head.empty() && Head.back().isOneOf(kw_const, kw_volatile, kw_noexcept, amp, ampamp))
    Head = Head.drop_back();
  if (Head.empty() || Head.back().isNot(r_paren))
    return false;
  Head = withoutLastParentheses(Head);
  if (Head.empty())
    return false;
  if (Head.back().isOneOf(kw_noexcept, kw_throw, kw___attribute))
    return isFunctionHead(Head.drop_back());
  if (llvm::any_of(Head.take_back(3), [](const Token &Each) { return Each.is(kw_operator); }))
    return true;
  // A macro that is not defined may stand in a class's name's place.
  return Head.back().is(identifier) && !followsCaptures(Head) &&
         !Head.take_back(2).front().isOneOf(kw_struct, kw_class, kw_union, kw_enum);
}

bool isBodyNeeded(const Token &InHead) {
  return InHead.isOneOf(kw_constexpr, kw_consteval, kw_auto, kw_namespace) || inProject(InHead);
}

} // namespace

/// Whether it is a macro that opens or closes a brace, or changes the preprocessor's state.
bool SystemBodies::mustBeExpanded(const IdentifierInfo *Name) {
  const MacroInfo *Macro = PP.getMacroInfo(Name);
  if (!Macro || Macro->isBuiltinMacro())
    return Macro && (Name->isStr("_Pragma") || Name->isStr("__COUNTER__"));
  if (auto [Known, IsNew] = Judged.try_emplace(Macro); !IsNew)
    return Known->second;
  int Depth = 0;
  bool Must = false;
  for (const Token &Each : Macro->tokens()) {
    Depth += Each.is(l_brace) - Each.is(r_brace);
    Must |= Depth < 0 || (Each.is(identifier) && mustBeExpanded(Each.getIdentifierInfo()));
  }
  return Judged[Macro] = Must || Depth != 0;
}

/// The `}` that ends the open body whichever branches are taken. Absent if the body holds a
/// directive or a macro that could have an effect outside it.
std::optional<SourceLocation> SystemBodies::endOfBody(Lexer &Raw) {
  int Depth = 1;
  llvm::SmallVector<int> DepthAtIf;
  Token Next;
  for (Raw.LexFromRawLexer(Next); Next.isNot(eof); Raw.LexFromRawLexer(Next)) {
    Depth += Next.is(l_brace) - Next.is(r_brace);
    if (Depth == 0)
      return DepthAtIf.empty() ? std::optional(Next.getLocation()) : std::nullopt;
    if (Next.is(raw_identifier) && mustBeExpanded(PP.getIdentifierInfo(Next.getRawIdentifier())))
      break;
    if (Next.isNot(hash))
      continue;
    Raw.LexFromRawLexer(Next);
    StringRef Directive = Next.is(raw_identifier) ? Next.getRawIdentifier() : "";
    if (Directive.starts_with("if"))
      DepthAtIf.push_back(Depth);
    else if (DepthAtIf.empty() || DepthAtIf.back() != Depth ||
             !(Directive.starts_with("el") || Directive == "endif"))
      break;
    else if (Directive == "endif")
      DepthAtIf.pop_back();
  }
  return std::nullopt;
}

void SystemBodies::stepOver(const Token &Brace, ArrayRef<Token> Before) {
  Lexer *Reader = lexerAfter(PP, Brace);
  if (!Reader)
    return;
  ArrayRef<Token> Head = lastDeclarationIn(Before);
  if (!isFunctionHead(Head) || llvm::any_of(Head, isBodyNeeded))
    return;
  StringRef Text = Reader->getBuffer();
  Lexer Raw(Reader->getFileLoc(), PP.getLangOpts(), Text.begin(), Reader->getBufferLocation(),
            Text.end());
  if (std::optional<SourceLocation> End = endOfBody(Raw))
    Reader->seek(PP.getSourceManager().getFileOffset(*End), /*IsAtStartOfLine=*/false);
}

} // namespace launchlint
