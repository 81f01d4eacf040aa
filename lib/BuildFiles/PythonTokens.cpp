#include "BuildFiles/PythonTokens.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint::build {

static int nestingOf(const PythonToken &Token) {
  return (Token == "(" || Token == "[" || Token == "{") -
         (Token == ")" || Token == "]" || Token == "}");
}

/// Removes the literal that `Rest` starts with, and returns its text.
static std::string takeString(StringRef &Rest, bool HasFields) {
  std::string Quote(Rest.starts_with(std::string(3, Rest.front())) ? 3 : 1, Rest.front()), Text;
  for (Rest = Rest.substr(Quote.size()); !Rest.empty() && !Rest.consume_front(Quote);
       Rest = Rest.substr(1)) {
    if (!Rest.consume_front("\\") && HasFields && Rest.starts_with("{"))
      Text += '$';
    Text += Rest.take_front();
  }
  return Text;
}

static PythonToken takeToken(StringRef &Rest) {
  bool IsNumber = isDigit(Rest.front());
  StringRef Name =
      Rest.take_while([&](char C) { return isAlnum(C) || C == '_' || (IsNumber && C == '.'); });
  Rest = Rest.substr(Name.size());
  if ((Rest.starts_with("\"") || Rest.starts_with("'")) &&
      Name.find_first_not_of("rRbBfFuU") == StringRef::npos)
    return {PythonToken::String, takeString(Rest, Name.contains_insensitive('f'))};
  if (!Name.empty())
    return {PythonToken::Name, Name.str()};
  bool IsLong = StringRef("=!<>+-*/%|&").contains(Rest.front()) && Rest.substr(1).starts_with("=");
  StringRef Operator = Rest.take_front(1 + IsLong);
  Rest = Rest.substr(Operator.size());
  return {PythonToken::Operator, Operator.str()};
}

std::vector<PythonStatement> pythonStatements(StringRef Rest) {
  std::vector<PythonStatement> Statements(1);
  unsigned Line = 1;
  int Depth = 0;
  while (!Rest.empty()) {
    StringRef Before = Rest;
    PythonStatement &Current = Statements.back();
    if (Rest.starts_with("#")) {
      Rest = Rest.substr(Rest.find('\n'));
    } else if (Rest.consume_front("\n")) {
      if (Depth <= 0 && !Current.Tokens.empty())
        Statements.emplace_back();
      if (Statements.back().Tokens.empty())
        Statements.back().Indent = Rest.size() - Rest.ltrim(" \t").size();
    } else if (isSpace(Rest.front()) || Rest.starts_with("\\")) {
      Rest = Rest.substr(Rest.starts_with("\\\r\n") ? 3 : Rest.starts_with("\\") ? 2 : 1);
    } else {
      Current.Tokens.push_back(takeToken(Rest));
      Current.Tokens.back().Line = Line;
      Depth += nestingOf(Current.Tokens.back());
    }
    Line += Before.drop_back(Rest.size()).count('\n');
  }
  erase_if(Statements, [](const PythonStatement &Each) { return Each.Tokens.empty(); });
  return Statements;
}

std::vector<PythonTokens> splitAt(PythonTokens Tokens, StringRef Separator) {
  std::vector<PythonTokens> Parts;
  size_t Start = 0;
  int Depth = 0;
  for (auto [At, Token] : enumerate(Tokens)) {
    if (Depth == 0 && Token == Separator) {
      Parts.push_back(Tokens.slice(Start, At - Start));
      Start = At + 1;
    }
    Depth += nestingOf(Token);
  }
  Parts.push_back(Tokens.drop_front(Start));
  return Parts;
}

PythonTokens takeGroup(PythonTokens &Tokens) {
  int Depth = 0;
  PythonTokens Group =
      Tokens.take_while([&](const PythonToken &Next) { return (Depth += nestingOf(Next)) > 0; });
  Tokens = Tokens.drop_front(std::min(Group.size() + 1, Tokens.size()));
  return Group.drop_front(!Group.empty());
}

std::string spelling(PythonTokens Tokens) {
  std::string Text;
  bool WantsSpace = false;
  for (const PythonToken &Token : Tokens) {
    if (WantsSpace && !is_contained({".", ",", "(", ")", "[", "]"}, Token.Text))
      Text += ' ';
    Text += Token.Is == PythonToken::String ? "'" + Token.Text + "'" : Token.Text;
    WantsSpace = Token != "." && nestingOf(Token) <= 0;
  }
  return Text;
}

} // namespace launchlint::build
