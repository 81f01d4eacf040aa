#include "Frontend/Preprocess/Rewrite.h"
#include "Frontend/Preprocess/TokenEdits.h"
#include "Frontend/Recovery/NameRoles.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;
using namespace launchlint;

static std::vector<Token> lex(const SourceManager &Sources, const LangOptions &Language,
                              IdentifierTable &Identifiers) {
  FileID File = Sources.getMainFileID();
  Lexer Raw(File, Sources.getBufferOrFake(File), Sources, Language);
  std::vector<Token> Tokens;
  Token Tok;
  for (Raw.LexFromRawLexer(Tok); Tok.isNot(tok::eof); Raw.LexFromRawLexer(Tok)) {
    if (Tok.is(tok::raw_identifier)) {
      IdentifierInfo &Name = Identifiers.get(Tok.getRawIdentifier());
      Tok.setIdentifierInfo(&Name);
      Tok.setKind(Name.getTokenID());
    }
    Tok.setFlag(ProjectFlag);
    Tokens.push_back(Tok);
  }
  Tokens.push_back(Tok);
  return Tokens;
}

// Seeds: test/frontend/*.cu
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  std::string Text(reinterpret_cast<const char *>(Data), Size);
  SourceManagerForFile Sources("input.cu", Text);
  LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.GNUKeywords = Language.Bool = true;
  IdentifierTable Identifiers(Language);

  TokenList Tokens(lex(Sources.get(), Language, Identifiers));
  if (Tokens.tooDeep() != NoToken)
    return 0;
  separateOverloads(Tokens, /*IsDevicePass=*/false, Identifiers);
  TokenEdits Edits;
  shieldFromUnknowns(Tokens, Edits);
  repairUnknownMacros(Tokens, Sources.get(), Edits);
  Edits.applyTo(Tokens, Identifiers);
  Tokens = rewriteDialect(Tokens, Identifiers);
  // The parser relies on the end of input staying where it is.
  if (Tokens.all().back().isNot(tok::eof))
    __builtin_trap();

  NameRoles Roles(Tokens);
  for (TokenIndex I = 0; I < Tokens.size(); ++I)
    if (QualifiedName Name = Roles.nameAt(I); !Name.Parts.empty()) {
      Roles.roleOf(Name);
      Roles.mayBeDeclaredNear(Name.Parts.front());
    }
  return 0;
}
