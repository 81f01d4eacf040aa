#include "BuildFiles/CMakeLanguage.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace launchlint::build {
namespace {

constexpr unsigned DeepestNesting = 32;

class CMakeParser {
public:
  CMakeParser(StringRef Text, StringRef File) : Rest(Text), Here{File.str(), 1} {}

  std::vector<CMakeCommand> parse();

private:
  StringRef take(size_t Length);
  std::optional<StringRef> takeBracketed();
  void skipBlanks();
  CMakeArgument takeArgument();

  StringRef Rest;
  Origin Here;
};

StringRef CMakeParser::take(size_t Length) {
  StringRef Taken = Rest.take_front(Length);
  Rest = Rest.substr(Length);
  Here.Line += Taken.count('\n');
  return Taken;
}

/// `[==[text]==]`.
std::optional<StringRef> CMakeParser::takeBracketed() {
  size_t Second = Rest.find_first_not_of('=', 1);
  if (!Rest.starts_with("[") || !Rest.substr(Second).starts_with("["))
    return std::nullopt;
  std::string Closing = "]" + take(Second + 1).trim('[').str() + "]";
  StringRef Inner = take(Rest.find(Closing));
  take(Closing.size());
  return Inner;
}

void CMakeParser::skipBlanks() {
  while (take(Rest.take_while(isSpace).size()), Rest.consume_front("#"))
    if (!takeBracketed())
      take(Rest.find('\n'));
}

CMakeArgument CMakeParser::takeArgument() {
  CMakeArgument Next{{"", Here}, Rest.starts_with("\"")};
  std::string &Text = Next.Written.Text;
  if (std::optional<StringRef> Inner = takeBracketed())
    return {Next.Written.withText(Inner->str()), true};
  if (Rest.starts_with("(") || Rest.starts_with(")"))
    return {Next.Written.withText(take(1).str())};
  take(Next.IsQuoted);
  // In an unquoted argument such as `-DA="b c"`, the quotes are part of the text.
  for (bool InQuotes = Next.IsQuoted;
       !Rest.empty() &&
       (InQuotes || !(isSpace(Rest.front()) || StringRef("()").contains(Rest[0])));) {
    StringRef Character = take(1);
    if (Character == "\\") {
      Text += take(1).trim('\n');
      continue;
    }
    if (Character == "\"" && Next.IsQuoted)
      break;
    InQuotes ^= Character == "\"";
    Text += Character;
  }
  return Next;
}

std::vector<CMakeCommand> CMakeParser::parse() {
  std::vector<CMakeCommand> Commands;
  while (skipBlanks(), !Rest.empty()) {
    StringRef Name = take(Rest.take_while([](char C) { return isAlnum(C) || C == '_'; }).size());
    skipBlanks();
    if (!Rest.consume_front("(")) {
      take(Name.empty());
      continue;
    }
    CMakeCommand &Command = Commands.emplace_back(CMakeCommand{Name.lower()});
    for (int Depth = 1; skipBlanks(), !Rest.empty();) {
      Depth += Rest.starts_with("(") - Rest.starts_with(")");
      CMakeArgument Next = takeArgument();
      if (Depth == 0)
        break;
      Command.Arguments.push_back(std::move(Next));
    }
  }
  return Commands;
}

bool isFalseConstant(StringRef Text) {
  return is_contained({"", "0", "OFF", "NO", "FALSE", "N", "IGNORE"}, Text.upper()) ||
         Text.ends_with("NOTFOUND");
}

Truth generatorHolds(StringRef Test, const Description &Of, unsigned Depth = 0) {
  if (!Test.consume_front("$<") || !Test.consume_back(">") || Depth > DeepestNesting)
    return Test == "1" || Test == "0" ? truthOf(Test == "1") : Truth::Unknown;
  auto [Name, Operands] = Test.split(':');
  bool HasLanguage = Operands.contains(Of.IsHip ? "HIP" : "CUDA");
  if (Name == "COMPILE_LANGUAGE")
    return truthOf(HasLanguage);
  if (Name == "COMPILE_LANG_AND_ID")
    return truthOf(HasLanguage && Operands.contains(Of.IsHip ? "Clang" : "NVIDIA"));
  if (Name == "BOOL" && !Operands.contains('$'))
    return truthOf(!isFalseConstant(Operands));
  return Name == "NOT" ? !generatorHolds(Operands, Of, Depth + 1) : Truth::Unknown;
}

void addWithoutGenerators(Word Each, const Description &Of, Words &Into, unsigned Depth = 0) {
  StringRef Text = Each.Text;
  if (!Text.starts_with("$<") || Depth > DeepestNesting ||
      closingBracket(Text, 1) + 1 != Text.size())
    return Into.push_back(std::move(Each));
  StringRef Inner = Text.drop_front(2).drop_back();
  StringRef Test = Inner.starts_with("$<") ? Inner.take_front(closingBracket(Inner, 1) + 1)
                                           : Inner.split(':').first;
  Truth Holds = Test == "BUILD_INTERFACE" ? Truth::Yes : generatorHolds(Test, Of);
  if (Holds == Truth::Unknown && !Test.starts_with("$<"))
    return;
  if (Holds != Truth::Yes)
    Each.Needs.push_back({"if " + Test.str(), Holds});
  for (StringRef Element : splitOutsideReferences(Inner.substr(Test.size() + 1), ";"))
    addWithoutGenerators(Each.withText(Element.trim().str()), Of, Into, Depth + 1);
}

/// As in CMake, `AND` and `OR` bind alike.
class CMakeTest {
public:
  CMakeTest(ArrayRef<CMakeArgument> Rest, const Variables &Values, const Conditions &Given,
            const Description &Of)
      : Rest(Rest), Values(Values), Given(Given), Of(Of) {}

  Truth whole();

private:
  bool skip(StringRef Keyword);
  Truth operand();
  Truth comparison(const CMakeArgument &Left, StringRef Operator, const CMakeArgument &Right) const;
  Truth isTrue(const CMakeArgument &Operand) const;
  std::optional<std::string> valueOf(const CMakeArgument &Operand) const;

  ArrayRef<CMakeArgument> Rest;
  const Variables &Values;
  const Conditions &Given;
  const Description &Of;
  unsigned Depth = 0;
};

bool CMakeTest::skip(StringRef Keyword) {
  bool IsNext = !Rest.empty() && !Rest.front().IsQuoted && Rest.front().Written.Text == Keyword;
  Rest = Rest.drop_front(IsNext);
  return IsNext;
}

/// Whether CMake or a package may have set a variable that the project has not.
bool comesFromElsewhere(StringRef Name) {
  static const Regex Form("^CMAKE_|_FOUND$|VERSION");
  return Form.match(Name) && !namesTargets(Name) && !namesGpuFlags(Name);
}

std::optional<std::string> CMakeTest::valueOf(const CMakeArgument &Operand) const {
  std::optional<std::string> Text = settledText(expandCMake(Operand, Values, Given), Given);
  if (!Text || Operand.IsQuoted)
    return Text;
  if (Values.isDefined(*Text, Given) != Truth::No)
    return settledText(Values.get(*Text), Given);
  return comesFromElsewhere(*Text) ? std::nullopt : Text;
}

Truth CMakeTest::isTrue(const CMakeArgument &Operand) const {
  if (Of.isGpuSwitch(StringRef(Operand.Written.Text).trim("${}")))
    return Truth::Yes;
  std::optional<std::string> Value = valueOf(Operand);
  if (!Value)
    return Truth::Unknown;
  // A name that is not defined stands for itself.
  if (*Value == Operand.Written.Text)
    return truthOf(is_contained({"1", "ON", "YES", "TRUE", "Y"}, StringRef(*Value).upper()));
  return truthOf(!isFalseConstant(*Value));
}

Truth CMakeTest::comparison(const CMakeArgument &Left, StringRef Operator,
                            const CMakeArgument &Right) const {
  std::optional<std::string> A = valueOf(Left), B = valueOf(Right);
  if (!A || !B)
    return Truth::Unknown;
  if (Operator == "STREQUAL" || Operator == "EQUAL")
    return truthOf(A == B);
  return Operator == "MATCHES" && Regex(*B).isValid() ? truthOf(Regex(*B).match(*A))
                                                      : Truth::Unknown;
}

Truth CMakeTest::operand() {
  SaveAndRestore Deeper(Depth, Depth + 1);
  if (Depth > DeepestNesting)
    return Truth::Unknown;
  if (skip("NOT"))
    return !operand();
  if (skip("(")) {
    Truth Inner = whole();
    skip(")");
    return Inner;
  }
  ArrayRef<CMakeArgument> Parts = Rest.take_until([](const CMakeArgument &Next) {
    return !Next.IsQuoted && is_contained({"AND", "OR", ")"}, Next.Written.Text);
  });
  Rest = Rest.drop_front(Parts.size());
  if (Parts.size() == 1)
    return isTrue(Parts[0]);
  if (Parts.size() == 3)
    return comparison(Parts[0], Parts[1].Written.Text, Parts[2]);
  if (Parts.size() != 2 || Parts[0].Written.Text != "DEFINED")
    return Truth::Unknown;
  StringRef Name = Parts[1].Written.Text;
  if (Of.isGpuSwitch(Name))
    return Truth::Yes;
  return std::max(Values.isDefined(Name, Given),
                  comesFromElsewhere(Name) || Name.contains('$') ? Truth::Unknown : Truth::No);
}

Truth CMakeTest::whole() {
  Truth Result = operand();
  while (true) {
    if (skip("AND"))
      Result = std::min(Result, operand());
    else if (skip("OR"))
      Result = std::max(Result, operand());
    else
      return Result;
  }
}

} // namespace

std::vector<CMakeCommand> parseCMake(StringRef Text, StringRef File) {
  return CMakeParser(Text, File).parse();
}

Words expandCMake(const CMakeArgument &Argument, const Variables &Values, const Conditions &Given) {
  auto Lookup = [&](StringRef Reference) -> Words {
    std::optional<std::string> Name = Reference.str();
    if (Reference.contains('$'))
      Name = settledText(expandCMake({{*Name}}, Values, Given), Given);
    if (!Name || (comesFromElsewhere(*Name) && Values.isDefined(*Name, Given) == Truth::No))
      return {{UnknownText.str()}};
    return Values.get(*Name);
  };
  Words List;
  for (StringRef Element : splitOutsideReferences(Argument.Written.Text, ";"))
    for (std::string &Part : splitFlags(Element))
      append_range(List, expand(Argument.Written.withText(std::move(Part)), Lookup));
  return List;
}

Words withoutGenerators(const Words &List, const Description &Of) {
  Words Plain;
  for (const Word &Each : List)
    addWithoutGenerators(Each, Of, Plain);
  return Plain;
}

Truth evaluateCMake(ArrayRef<CMakeArgument> Test, const Variables &Values, const Conditions &Given,
                    const Description &Of) {
  return CMakeTest(Test, Values, Given, Of).whole();
}

} // namespace launchlint::build
