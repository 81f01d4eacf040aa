#include "Frontend/Recovery/SwitchedCode.h"
#include "Frontend/GpuSwitch.h"
#include "Frontend/ParseRequest.h"
#include "Frontend/Preprocess/Rewrite.h"
#include "Frontend/Recovery/DoubtfulValues.h"
#include "Frontend/Recovery/Losses.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/Sequence.h"

using namespace clang;

namespace launchlint {

/// The main file's tokens line by line, inactive ones included.
static std::vector<llvm::SmallVector<Token, 0>> linesOf(const Preprocessor &PP) {
  const SourceManager &Sources = PP.getSourceManager();
  FileID Main = Sources.getMainFileID();
  Lexer Raw(Main, Sources.getBufferOrFake(Main), Sources, PP.getLangOpts());
  std::vector<llvm::SmallVector<Token, 0>> Lines;
  Token Next;
  for (Raw.LexFromRawLexer(Next); Next.isNot(tok::eof); Raw.LexFromRawLexer(Next))
    (Lines.empty() || Next.isAtStartOfLine() ? Lines.emplace_back() : Lines.back()).push_back(Next);
  return Lines;
}

static StringRef wordOf(const Token &Raw) {
  return Raw.is(tok::raw_identifier) ? Raw.getRawIdentifier() : "";
}

static StringRef directiveIn(ArrayRef<Token> Line) {
  return Line.size() > 1 && Line[0].is(tok::hash) ? wordOf(Line[1]) : "";
}

void SwitchedCode::Conditional::add(ArrayRef<Token> Line, const Preprocessor &PP) {
  for (Token Each : Line) {
    if (Each.is(tok::raw_identifier))
      PP.LookUpIdentifierInfo(Each);
    addLostToken(Each, Lost);
    HasStatements |= Each.is(tok::semi);
    Returns |= Each.is(tok::kw_return);
  }
}

Token SwitchedCode::withoutValue(const Token &Tok, Preprocessor &PP) const {
  if (Tok.isNot(tok::numeric_constant))
    return Tok;
  SourceLocation Spelt = PP.getSourceManager().getSpellingLoc(Tok.getLocation());
  auto Around = llvm::find_if(
      Conditionals, [&](const Conditional &Each) { return Each.Text.fullyContains(Spelt); });
  return Around == Conditionals.end() ? Tok : unknownNumber(Around->Macro, Tok, PP);
}

void SwitchedCode::find(Preprocessor &PP, const ParseRequest &Request) {
  std::vector<llvm::SmallVector<Token, 0>> Lines = linesOf(PP);
  // The line of each open `#if`, and the switch that it tests.
  llvm::SmallVector<std::pair<size_t, StringRef>> Open;
  for (auto [Number, Line] : llvm::enumerate(Lines)) {
    StringRef Directive = directiveIn(Line);
    if (Directive.starts_with("if"))
      Open.emplace_back(Number, "");
    if (Open.empty())
      continue;
    if (Directive.starts_with("if") || Directive.starts_with("elif"))
      for (StringRef Name : llvm::map_range(Line, wordOf)) {
        if (!isGpuSwitch(Name, Request.platform()) ||
            llvm::is_contained(Request.MacroFlags, "-U" + Name.str()))
          continue;
        // The file has been told that there are GPUs.
        if (PP.isMacroDefined(Name))
          return Conditionals.clear();
        Open.back().second = Name;
      }
    if (Directive != "endif")
      continue;
    auto [First, Macro] = Open.pop_back_val();
    ArrayRef Inside = ArrayRef(Lines).slice(First, Number - First);
    auto HoldsCode = [](ArrayRef<Token> Each) {
      return llvm::is_contained({"", "define"}, directiveIn(Each));
    };
    if (Macro.empty() || llvm::none_of(Inside, HoldsCode))
      continue;
    Conditional Made{{Lines[First][0].getLocation(), Line[0].getLocation()}, Macro};
    for (ArrayRef<Token> Code : Inside)
      if (directiveIn(Code).empty())
        Made.add(Code, PP);
    while (!Conditionals.empty() && Made.Text.fullyContains(Conditionals.back().Text))
      Conditionals.pop_back();
    Conditionals.push_back(std::move(Made));
  }
}

/// The innermost bracket that is open before a token.
static TokenIndex openBefore(const TokenList &Tokens, TokenIndex I) {
  TokenIndex Partner = Tokens.partner(I - 1);
  return Partner >= I ? I - 1 : Tokens.parent(Partner);
}

/// Whether code in that place can go, or a block can come, without changing what is around it.
static bool isBetweenStatements(const TokenList &Tokens, TokenRange Place) {
  auto EndsOne = [&](TokenIndex I) {
    return I < 0 || Tokens.is(I, tok::semi, tok::l_brace, tok::r_brace, tok::colon);
  };
  return EndsOne(Place.Begin - 1) && EndsOne(Place.End - 1) &&
         openBefore(Tokens, Place.Begin) == openBefore(Tokens, Place.End) &&
         !Tokens.is(Place.End, tok::kw_else, tok::kw_catch);
}

void SwitchedCode::takeOut(TokenList &Tokens, Preprocessor &PP, const ParseRequest &Request) {
  find(PP, Request);
  if (Conditionals.empty())
    return;
  const SourceManager &Sources = PP.getSourceManager();
  TokenWriter Out(PP.getIdentifierTable(), Tokens.size());
  TokenIndex Next = 0;
  auto FirstAfter = [&](SourceLocation Limit) {
    return *llvm::find_if(llvm::seq_inclusive(Next, Tokens.size()), [&](TokenIndex I) {
      return Tokens.is(I, tok::eof) || Sources.isBeforeInTranslationUnit(
                                           Limit, Sources.getExpansionLoc(Tokens[I].getLocation()));
    });
  };
  auto CopyUpTo = [&](TokenIndex End) {
    for (; Next < End; ++Next)
      Out.copy(withoutValue(Tokens[Next], PP));
  };
  for (const Conditional &Each : Conditionals) {
    CopyUpTo(FirstAfter(Each.Text.getBegin()));
    TokenRange Active{Next, FirstAfter(Each.Text.getEnd())};
    if (!Each.HasStatements || !isBetweenStatements(Tokens, Active))
      continue;
    Token At = Tokens[Next - 1];
    At.setLocation(Each.Text.getBegin());
    if (Tokens.regionIn(openBefore(Tokens, Next)) == Region::Code)
      Out.write(Each.Returns
                    ? "{ if ( " + UnknownValue.str() + " ) return " + UnknownValue.str() + " ; }"
                    : "{ }",
                At);
    Next = Active.End;
  }
  CopyUpTo(Tokens.size());
  Tokens = Out.finish();
}

void SwitchedCode::recordIn(ParsedUnit &Unit) const {
  for (const Conditional &Each : Conditionals) {
    Unit.LostBefore[Each.Text.getBegin()] = Each.Lost;
    Unit.LostNames.insert_range(Each.Lost.Names);
  }
}

} // namespace launchlint
