#include "Frontend/Slicing/KnownBraces.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace launchlint {

void KnownBraces::MacroExpands(const Token &Name, const Definition &Macro, SourceRange,
                               const MacroArgs *) {
  see(Name.getIdentifierInfo());
  if (Open && Macro.getMacroInfo()->isBuiltinMacro() &&
      Name.getIdentifierInfo()->isStr("__COUNTER__"))
    Open.reset();
}

/// Stepping over the end of a conditional that began outside would leave it open.
void KnownBraces::Endif(Location, Location Start) {
  if (Open && Start < Open->At)
    Open.reset();
}

Lexer *lexerAfter(const Preprocessor &PP, const Token &Brace) {
  auto *Reader = static_cast<Lexer *>(PP.getCurrentLexer());
  return Reader && Reader->getFileEntry() && Brace.getLocation().isFileID() &&
                 Reader->getSourceLocation() == Brace.getEndLoc()
             ? Reader
             : nullptr;
}

/// 0 for a name that is no macro. Each reading defines its macros anew, so their text counts.
uint64_t KnownBraces::meaningOf(const IdentifierInfo *Name) {
  const MacroInfo *Macro = Name->hasMacroDefinition() ? PP.getMacroInfo(Name) : nullptr;
  if (!Macro)
    return 0;
  auto [Known, IsNew] = Meanings.try_emplace(Macro);
  if (IsNew) {
    llvm::hash_code Hash =
        llvm::hash_combine(Macro->isFunctionLike(), llvm::hash_combine_range(Macro->params()));
    for (const Token &Tok : Macro->tokens())
      Hash = llvm::hash_combine(Hash, spellingOf(Tok));
    Known->second = Hash | 1;
  }
  return Known->second;
}

void KnownBraces::begin(const Token &Brace) {
  Lexer *Reader = lexerAfter(PP, Brace);
  if (!Reader)
    return;
  BracePlace Place{Reader->getFileEntry()->getUniqueID(),
                   Reader->getCurrentBufferOffset() - Brace.getLength()};
  if (unsigned End = Unneeded.lookup(Place))
    return Reader->seek(End, /*IsAtStartOfLine=*/false);
  if (!Remembers)
    return;
  auto StillHolds = [&](const auto &Was) { return meaningOf(Was.first) == Was.second; };
  for (KnownBrace *Earlier : ByPlace[Place])
    if (Earlier->Contents && llvm::all_of(Earlier->Meanings, StillHolds)) {
      Read[Brace.getLocation()] = Earlier;
      return Reader->seek(Earlier->End, /*IsAtStartOfLine=*/false);
    }
  Open = Recording{Brace.getLocation(), Place, 1, llvm::DenseSet<const IdentifierInfo *>()};
}

void KnownBraces::end(const Token &Brace) {
  Recording Done = *std::exchange(Open, std::nullopt);
  Lexer *Reader = lexerAfter(PP, Brace);
  if (!Reader ||
      llvm::any_of(llvm::make_range(Reader->conditional_begin(), Reader->conditional_end()),
                   [&](const PPConditionalInfo &Each) { return Done.At < Each.IfLoc; }))
    return;
  KnownBrace &Made = All.emplace_back(
      KnownBrace{Done.Begin, Reader->getCurrentBufferOffset() - Brace.getLength()});
  Made.Meanings.reserve(Done.Names.size());
  for (const IdentifierInfo *Name : Done.Names)
    Made.Meanings.emplace_back(Name, meaningOf(Name));
  ByPlace[Done.Begin].push_back(&Made);
  Read[Done.At] = &Made;
}

void KnownBraces::follow(const Token &Brace, const Token &Before) {
  if (!Open) {
    if (Brace.is(tok::l_brace) &&
        Before.isOneOf(tok::r_paren, tok::kw_const, tok::kw_noexcept, tok::equal))
      begin(Brace);
  } else if (Brace.is(tok::l_brace)) {
    ++Open->Depth;
  } else if (--Open->Depth == 0) {
    end(Brace);
  }
}

BracesRead KnownBraces::take() {
  Open.reset();
  return std::exchange(Read, BracesRead());
}

} // namespace launchlint
