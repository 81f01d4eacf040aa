#include "Frontend/Recovery/SwitchedCode.h"
#include "Frontend/GpuSwitch.h"
#include "Frontend/ParseRequest.h"
#include "Frontend/Preprocess/Rewrite.h"
#include "Frontend/Recovery/DoubtfulValues.h"
#include "Frontend/Recovery/Losses.h"
#include "Frontend/Slicing/TokenOutline.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringSet.h"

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

/// The names that come before parameters and a body.
static llvm::StringSet<> functionsIn(ArrayRef<Token> Code) {
  llvm::StringSet<> Names;
  llvm::SmallVector<StringRef> Open;
  for (auto [Before, Each, Next] : llvm::zip(Code, Code.drop_front(), Code.drop_front(2))) {
    if (wordOf(Each) == "operator")
      Names.insert("operator");
    if (Each.is(tok::l_paren))
      Open.push_back(wordOf(Before));
    if (Each.isNot(tok::r_paren) || Open.empty())
      continue;
    if (StringRef Name = Open.pop_back_val();
        Next.isOneOf(tok::l_brace, tok::colon, tok::arrow, tok::raw_identifier))
      Names.insert(Name);
  }
  return Names;
}

/// `Lines` are those of one conditional, without its `#endif`.
static llvm::DenseSet<const IdentifierInfo *> rivalsIn(ArrayRef<llvm::SmallVector<Token, 0>> Lines,
                                                       const Preprocessor &PP) {
  std::vector<std::vector<Token>> Branches;
  int Depth = 0;
  for (ArrayRef<Token> Line : Lines) {
    StringRef Directive = directiveIn(Line);
    Depth += int(Directive.starts_with("if")) - int(Directive == "endif");
    if (Directive.empty())
      llvm::append_range(Branches.back(), Line);
    else if (Branches.empty() || (Depth == 1 && Directive.starts_with("el")))
      Branches.emplace_back();
  }
  llvm::DenseSet<const IdentifierInfo *> Rivals;
  llvm::StringSet<> Defined;
  for (ArrayRef<Token> Code : Branches)
    for (const auto &Each : Code.size() > 2 ? functionsIn(Code) : llvm::StringSet<>())
      if (!Defined.insert(Each.first()).second)
        Rivals.insert(PP.getIdentifierInfo(Each.first()));
  return Rivals;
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

bool SwitchedCode::decides(const TokenList &Tokens, TokenIndex I,
                           const SourceManager &Sources) const {
  SourceLocation At = Tokens[I].getLocation();
  if (!Tokens.is(I, tok::numeric_constant) || !inProject(Tokens[I]))
    return false;
  // Other numbers, such as those of a `case` or a pure method, must stay for the code to parse.
  bool IsValue =
      At.isMacroID() || Tokens.is(I - 1, tok::kw_return) ||
      (Tokens.is(I - 1, tok::equal) && Tokens.is(I - 2, tok::identifier, tok::r_square) &&
       Tokens.name(I - 2) != "override");
  SourceLocation Spelt = Sources.getSpellingLoc(At);
  return IsValue && llvm::any_of(Conditionals, [&](const Conditional &Each) {
           return Each.Text.fullyContains(Spelt);
         });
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
    Made.Rivals = rivalsIn(Inside, PP);
    for (ArrayRef<Token> Code : Inside)
      if (directiveIn(Code).empty())
        Made.add(Code, PP);
    while (!Conditionals.empty() && Made.Text.fullyContains(Conditionals.back().Text))
      Conditionals.pop_back();
    Conditionals.push_back(std::move(Made));
  }
}

/// Whether a block can come before the token without changing what is around it.
static bool isBetweenStatements(const TokenList &Tokens, TokenIndex I) {
  TokenIndex Partner = Tokens.partner(I - 1), Open = Partner >= I ? I - 1 : Tokens.parent(Partner);
  return Tokens.is(I - 1, tok::semi, tok::l_brace, tok::r_brace, tok::colon) &&
         !Tokens.is(I, tok::kw_else, tok::kw_catch) && Tokens.is(Open, tok::l_brace) &&
         Tokens.regionIn(Open) == Region::Code;
}

/// Whether a statement there can give a value: to a statement expression, or to a constant.
static bool isInValue(const TokenList &Tokens, TokenIndex I) {
  return Tokens.is(Tokens.enclosingBrace(I) - 1, tok::l_paren) ||
         findIn(Tokens, headAround(Tokens, I), tok::kw_constexpr);
}

/// Whether a `throw` or a call begins there that is a whole statement.
static bool mayStop(const TokenList &Tokens, TokenIndex I) {
  TokenIndex Open = I + 1;
  while (Tokens.is(Open, tok::coloncolon) && Tokens.is(Open + 1, tok::identifier))
    Open += 2;
  bool IsCall = Tokens.is(I, tok::identifier) && Tokens.is(Open, tok::l_paren) &&
                Tokens.is(Tokens.after(Open), tok::semi);
  return (IsCall || Tokens.is(I, tok::kw_throw)) && !Tokens.is(I - 1, tok::colon) &&
         isBetweenStatements(Tokens, I) && !isInValue(Tokens, I);
}

void SwitchedCode::weaken(TokenList &Tokens, Preprocessor &PP, const ParseRequest &Request) {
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
  auto CopyUpTo = [&](TokenIndex End, Conditional *Around) {
    for (; Next < End; ++Next) {
      // The code that takes its place may stop too, or may not.
      if (Around && Around->HasStatements && mayStop(Tokens, Next)) {
        Out.write("if ( " + UnknownValue.str() + " )", Tokens[Next]);
        Around->Lost.MayLeave = true;
      }
      Out.copy(decides(Tokens, Next, Sources) ? unknownNumber(UnknownValue, Tokens[Next], PP)
                                              : Tokens[Next]);
    }
  };
  auto Insert = [&](SourceLocation Directive, StringRef Block) {
    Token At = Tokens[Next - 1];
    At.setLocation(Directive);
    if (isBetweenStatements(Tokens, Next))
      Out.write(Block, At);
  };
  for (Conditional &Each : Conditionals) {
    CopyUpTo(FirstAfter(Each.Text.getBegin()), nullptr);
    bool IsInCode = isBetweenStatements(Tokens, Next);
    if (Each.Returns)
      Insert(Each.Text.getBegin(),
             "{ if ( " + UnknownValue.str() + " ) return " + UnknownValue.str() + " ; }");
    CopyUpTo(FirstAfter(Each.Text.getEnd()), IsInCode ? &Each : nullptr);
    // It is there for `recordIn` to hang the lost code on.
    if (Each.HasStatements)
      Insert(Each.Text.getEnd(), "{ }");
  }
  CopyUpTo(Tokens.size(), nullptr);
  Tokens = Out.finish();
}

void SwitchedCode::recordIn(ParsedUnit &Unit) const {
  for (const Conditional &Each : Conditionals) {
    Unit.LostBefore[Each.Text.getEnd()] = Each.Lost;
    Unit.LostNames.insert_range(Each.Lost.Names);
    for (const IdentifierInfo *Name : Each.Rivals)
      Unit.Stubs[Name].push_back(Each.Text);
  }
}

} // namespace launchlint
