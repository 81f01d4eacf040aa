// Shell, YAML, TOML and Dockerfiles all name a value as `NAME=VALUE` or `NAME: VALUE`. That much is
// read of them, and the lines that run a GPU compiler.

#include "BuildFiles/Readers.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace launchlint::build {
namespace {

std::string substituted(std::string Text, const Regex &Form, StringRef By) {
  for (std::string Before; Before != Text;)
    Text = Form.sub(By, Before = Text);
  return Text;
}

/// Without comments and messages, and with every reference as `${NAME}`.
std::vector<Line> statementsOf(StringRef Text, bool IsToml) {
  static const Regex Comment("(^|[ \t])#.*"), Message("^[- \t]*(run: *)?(echo|printf) "),
      Context("[$][{][{] *([A-Za-z_]+[.])*([A-Za-z0-9_-]+) *[}][}]"),
      Bare("[$]([A-Za-z_][A-Za-z0-9_]*)"), Docker("^(ENV|ARG) +([A-Za-z_]+) +"),
      Item("^ *- +[^:=]*$");
  constexpr size_t LongestLine = 4096;
  std::vector<Line> Statements;
  bool IsInList = false;
  for (const Line &Next : joinedLines(Text)) {
    std::string Code = Next.Text.size() > LongestLine ? "" : Comment.sub("", Next.Text);
    if (StringRef(Code).trim().empty() ||
        (Message.match(Code) && !StringRef(Code).contains("_ENV")))
      continue;
    Code = substituted(substituted(Docker.sub("\\2: ", Code), Context, "${\\2}"), Bare, "${\\1}");
    StringRef Last = Statements.empty() ? StringRef() : Statements.back().Text;
    if (IsToml && Last.count('[') > Last.count(']') && Last.size() < LongestLine) {
      Statements.back().Text += " " + Code;
    } else if (IsInList && Item.match(Code) && !StringRef(Code).ltrim(" -").contains(" -")) {
      Statements.back().Text += " " + StringRef(Code).ltrim(" -").str();
    } else {
      IsInList = StringRef(Code).rtrim().ends_with(":");
      Statements.push_back({std::move(Code), Next.Number});
    }
  }
  return Statements;
}

/// The value at the start of `Rest`, which follows an `=` or a `:`.
StringRef valueAt(StringRef Rest) {
  bool TakesLine = Rest.starts_with(" ");
  Rest = Rest.ltrim();
  // scikit-build-core has `{env = "NAME", default = "VALUE"}`.
  if (Rest.starts_with("{"))
    return valueAt(Rest.split('}').first.split("default").second.ltrim(" ="));
  if (Rest.starts_with("["))
    return Rest.slice(1, closingBracket(Rest, 0));
  if (Rest.consume_front("\\\""))
    return Rest.split("\\\"").first;
  if (Rest.starts_with("\"") || Rest.starts_with("'"))
    return Rest.drop_front().split(Rest.front()).first;
  return TakesLine ? Rest
                   : splitOutsideReferences(Rest.take_front(Rest.find_first_of("\"'")), " \t")[0];
}

class ScriptReader {
public:
  ScriptReader(StringRef File, Description &Into) : File(File), Into(Into) {}

  Variables read();

private:
  void readAssignments(const Line &Statement);
  void readCompilerRun(const Line &Statement);
  Words wordsOf(StringRef Text, unsigned Number);

  std::string File;
  Description &Into;
  Variables Assigned;
};

Words ScriptReader::wordsOf(StringRef Text, unsigned Number) {
  auto Lookup = [&](StringRef Reference) {
    auto [Name, Default] = Reference.split(':');
    Words Value = Assigned.get(Name);
    if (Value.empty() && (Default.consume_front("-") || Default.consume_front("=")))
      Value = {{Default.trim("\"'").str()}};
    return Value;
  };
  Words All;
  for (StringRef Part : splitOutsideReferences(Text, " \t"))
    append_range(All, expand({Part.trim("\"',").str(), {File, Number}}, Lookup));
  return All;
}

void ScriptReader::readAssignments(const Line &Statement) {
  static const Regex Start("(-D)?([A-Za-z_][A-Za-z0-9_-]*)(:[A-Z]+)?[\"']?( *=|: )"),
      Spelled("^(sm_|gfx)[0-9]");
  SmallVector<StringRef> Parts;
  for (StringRef Rest = Statement.Text; Start.match(Rest, &Parts);) {
    Rest = Rest.substr(Parts[0].end() - Rest.begin() - (Parts[4] == ": "));
    StringRef Name = Parts[2];
    Words Value = wordsOf(valueAt(Rest), Statement.Number);
    Into.noteTargets(Name, Value);
    if (Name.equals_insensitive("arch"))
      for (const Word &Each : Value)
        if (Spelled.match(Each.Text))
          Into.Targets.push_back(Each);
    if (namesGpuFlags(Name) || Name == "extra-compile-args")
      Into.Compilations.push_back({System::Script, Into.Root, {Into.Root}, Value});
    // Each value that the script gives it anywhere is one that some job builds with.
    Assigned.append(Name, std::move(Value));
  }
}

void ScriptReader::readCompilerRun(const Line &Statement) {
  if (none_of(splitOutsideReferences(Statement.Text, " \t"), isGpuCompiler))
    return;
  Words Command = wordsOf(Statement.Text, Statement.Number);
  std::vector<std::string> Sources = Into.sourcesAmong(Command, Into.Root);
  // A loop's variable may be any source.
  if (Sources.empty() && StringRef(Statement.Text).contains('$'))
    Sources = {Into.Root};
  Into.Compilations.push_back({System::Script, Into.Root, Sources, Command});
}

Variables ScriptReader::read() {
  std::vector<Line> Statements = statementsOf(Into.textOf(File), File.ends_with(".toml"));
  for (const Line &Statement : Statements) {
    readAssignments(Statement);
    readCompilerRun(Statement);
  }
  return std::move(Assigned);
}

} // namespace

Variables readScript(StringRef File, Description &Into) { return ScriptReader(File, Into).read(); }

} // namespace launchlint::build
