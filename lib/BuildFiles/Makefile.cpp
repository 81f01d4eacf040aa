#include "BuildFiles/MakeRules.h"
#include "BuildFiles/Readers.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace launchlint::build {
namespace {

class MakefileReader {
public:
  MakefileReader(StringRef Folder, Description &Into) : Folder(Folder), Into(Into) {
    for (StringRef Name : {"CURDIR", "PWD"})
      Values.set(Name, {{"."}});
  }

  void readFile(const std::string &File);
  void finish();

private:
  void readStatement(StringRef Text);
  bool readConditional(StringRef Keyword, StringRef Rest);
  bool readAssignment(StringRef Text, const Conditions &Needs);
  Condition test(StringRef Keyword, StringRef Operands);
  Truth areEqual(StringRef Left, StringRef Right);

  Words written(StringRef Text) const;
  Words expanded(const Words &List);
  Words expanded(StringRef Text) { return expanded(written(Text)); }
  Words lookUp(StringRef Reference);
  Words call(StringRef Function, ArrayRef<StringRef> Arguments);
  Words forTheShell(const Words &List);
  Words flagsOf(const RecipeLine &Line);

  static constexpr unsigned DeepestReference = 32, MostReferences = 20000;

  std::string Folder;
  Description &Into;
  Origin Here;
  Branches Inside;
  Variables Values;
  std::set<std::string> FilesRead, Overridden;
  /// The rule whose recipe may follow.
  std::optional<RecipeLine> Rule;
  /// The variables that were expanded, once none changes any more.
  std::optional<StringMap<Words>> Final;
  std::vector<TargetSetting> Settings;
  std::vector<RecipeLine> Commands;
  unsigned Depth = 0, References = 0;
};

Words MakefileReader::written(StringRef Text) const {
  Words List;
  for (StringRef Part : splitOutsideReferences(Text, " \t"))
    if (!Part.empty())
      List.push_back({Part.str(), Here});
  return List;
}

Words MakefileReader::expanded(const Words &List) {
  Words All;
  for (const Word &Each : List) {
    SaveAndRestore Place(Here, Each.From);
    append_range(All, expand(Each, [&](StringRef Reference) { return lookUp(Reference); }));
  }
  return All;
}

Words MakefileReader::lookUp(StringRef Reference) {
  SaveAndRestore Deeper(Depth, Depth + 1);
  if (Depth > DeepestReference || ++References > MostReferences)
    return {{UnknownText.str()}};
  StringRef Name = splitOutsideReferences(Reference, " \t").front();
  if (Name != Reference)
    return call(Name, splitOutsideReferences(Reference.substr(Name.size()).ltrim(), ","));
  std::optional<std::string> Settled = settledText(expanded(Name), Inside.needs());
  if (!Settled || Name.contains(':'))
    return {{UnknownText.str()}};
  if (!Final)
    return expanded(Values.get(*Settled));
  if (!Final->contains(*Settled))
    Final->insert_or_assign(*Settled, expanded(Values.get(*Settled)));
  References += Final->at(*Settled).size();
  return Final->at(*Settled);
}

Words MakefileReader::call(StringRef Function, ArrayRef<StringRef> Arguments) {
  if (is_contained({"strip", "sort", "wildcard", "abspath", "realpath"}, Function)) {
    Words List = expanded(Arguments[0]);
    // As a test, `wildcard` asks about the machine.
    if (Function == "wildcard")
      List.push_back({UnknownText.str()});
    return List;
  }
  if (Function == "eval") {
    readAssignment(join(Arguments, ","), Inside.needs());
    return {};
  }
  Words Results;
  if (Function == "addprefix" && Arguments.size() == 2) {
    for (const Word &Prefix : expanded(Arguments[0]))
      append_range(Results, prefixed(Prefix.Text, expanded(Arguments[1])));
    return Results;
  }
  if (Function != "foreach" || Arguments.size() < 3)
    return {{UnknownText.str()}};
  // The body is text in which the element stands, since `eval` keeps references for later.
  std::string Name = Arguments[0].trim().str(), Body = join(Arguments.drop_front(2), ",");
  for (const Word &Element : expanded(Arguments[1])) {
    std::string Bound = Body;
    for (const std::string &Reference : {"$(" + Name + ")", "${" + Name + "}"}) {
      SmallVector<StringRef> Parts;
      StringRef(Bound).split(Parts, Reference);
      Bound = join(Parts, Element.Text);
    }
    for (const Condition &Need : Element.Needs)
      Inside.open(StringRef(Need.Text).split(' ').second, Need.Holds);
    SaveAndRestore Place(Here, Element.From);
    append_range(Results, under(expanded(Bound), Element.Needs));
    for (size_t Left = Element.Needs.size(); Left; --Left)
      Inside.close();
  }
  return Results;
}

Truth MakefileReader::areEqual(StringRef Left, StringRef Right) {
  static const Regex Variable("^[$][({](strip +[$][({])?([A-Za-z0-9_]+)[)}]+$"),
      On("^(1|y|yes|on|true)$", Regex::IgnoreCase), Off("^(0|n|no|off|false)?$", Regex::IgnoreCase);
  for (auto [One, Other] : {std::pair(Left, Right), {Right, Left}})
    if (SmallVector<StringRef> Parts; Variable.match(One, &Parts) && Into.isGpuSwitch(Parts[2]) &&
                                      (On.match(Other) || Off.match(Other)))
      return truthOf(On.match(Other));
  std::optional<std::string> A = settledText(expanded(Left), Inside.needs()),
                             B = settledText(expanded(Right), Inside.needs());
  return A && B ? truthOf(A == B) : Truth::Unknown;
}

Condition MakefileReader::test(StringRef Keyword, StringRef Operands) {
  bool IsNegated = Keyword.starts_with("ifn");
  Condition Result{Operands.str()};
  if (Keyword.ends_with("def")) {
    Result = {(Operands + (IsNegated ? " is not set" : " is set")).str(),
              !areEqual(("$(" + Operands + ")").str(), "")};
  } else if (auto Sides = Operands.consume_front("(") && Operands.consume_back(")")
                              ? splitOutsideReferences(Operands, ",")
                              : splitOutsideReferences(Operands, " ");
             Sides.size() == 2) {
    StringRef Left = Sides[0].trim("\"' \t"), Right = Sides[1].trim("\"' \t");
    Result = {(Left + (IsNegated ? " is not " : " is ") + (Right.empty() ? "empty" : Right)).str(),
              areEqual(Left, Right)};
  }
  return {Result.Text, IsNegated ? !Result.Holds : Result.Holds};
}

bool MakefileReader::readConditional(StringRef Keyword, StringRef Rest) {
  bool IsElse = Keyword == "else";
  if (IsElse) {
    Keyword = Rest.take_while(isAlpha);
    Rest = Rest.substr(Keyword.size()).trim();
  }
  if (Keyword == "endif") {
    Inside.close();
  } else if (is_contained({"ifeq", "ifneq", "ifdef", "ifndef"}, Keyword)) {
    auto [Test, Holds] = test(Keyword, Rest);
    IsElse ? Inside.otherwise(Test, Holds) : Inside.open(Test, Holds);
  } else if (IsElse) {
    Inside.otherwise();
  } else {
    return false;
  }
  return true;
}

bool MakefileReader::readAssignment(StringRef Text, const Conditions &Needs) {
  static const Regex Form("^[ \t]*((override|export|private)[ \t]+)*([A-Za-z0-9_.-]+)[ \t]*"
                          "(=|:=|::=|[+]=|[?]=|!=)");
  SmallVector<StringRef> Parts;
  if (!Form.match(Text.take_front(Text.find('=') + 1), &Parts))
    return false;
  StringRef Name = Parts[3], Operator = Parts[4];
  if (Parts[0].ltrim().starts_with("override") && Needs.empty())
    Overridden.insert(Name.str());
  else if (!Parts[0].contains("override") && Overridden.contains(Name.str()))
    return true;
  Words Value = written(Operator == "!=" ? StringRef(UnknownText) : Text.substr(Parts[0].size()));
  if (Operator == "+=")
    Values.append(Name, Value, Needs);
  else if (Operator == "?=")
    Values.setDefault(Name, Value, Needs);
  else
    Values.set(Name, Operator == "=" ? Value : expanded(Value), Needs);
  return true;
}

void MakefileReader::readStatement(StringRef Text) {
  StringRef Keyword = Text.take_until([](char C) { return isSpace(C) || C == '('; });
  StringRef Rest = Text.substr(Keyword.size()).trim();
  if (Text.empty() || readConditional(Keyword, Rest))
    return;
  Rule.reset();
  if (readAssignment(Text, Inside.needs()))
    return;
  if (Keyword == "undefine")
    return Values.set(Rest, {}, Inside.needs());
  if (is_contained({"include", "-include", "sinclude"}, Keyword)) {
    for (const Word &Name : expanded(Rest))
      if (std::string File = absolutePath(Name.Text, Folder);
          isWithin(File, Into.Root) && sys::fs::is_regular_file(File))
        readFile(File);
    return;
  }
  StringRef Targets = splitOutsideReferences(Text, ":").front();
  // It may be a `foreach` or an `eval`.
  if (Targets == Text) {
    expanded(Text);
    return;
  }
  Rest = Text.substr(Targets.size()).ltrim(':');
  Conditions Needs = Inside.needs();
  Needs.push_back({"for 'make " + Targets.trim().str() + "'", Truth::No});
  if (readAssignment(Rest, Needs))
    return Settings.push_back({expanded(Targets), {Rest.str(), Here, Inside.needs()}});
  auto [Needed, Recipe] = Rest.split(';');
  Rule = {expanded(Targets), written(Needed), written(Recipe), Inside.needs()};
  if (std::vector<StringRef> Static = splitOutsideReferences(Needed, ":"); Static.size() == 2)
    Rule->Prerequisites =
        staticPrerequisites(Rule->Targets, expanded(Static[0]), expanded(Static[1]));
  Commands.push_back(*Rule);
}

void MakefileReader::readFile(const std::string &File) {
  if (!FilesRead.insert(File).second)
    return;
  bool IsInDefine = false;
  for (const Line &Next : joinedLines(Into.textOf(File))) {
    Here = {File, Next.Number};
    References = 0;
    StringRef Code = splitOutsideReferences(Next.Text, "#").front().trim();
    if (IsInDefine || Code.starts_with("define "))
      IsInDefine = Code != "endef";
    else if (Rule && Next.Text.starts_with("\t"))
      Commands.push_back({Rule->Targets, Rule->Prerequisites, written(Code), Inside.needs()});
    else
      readStatement(Code);
  }
}

/// Expands the words, and takes their quotes off.
Words MakefileReader::forTheShell(const Words &List) {
  References = 0;
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  Words All;
  for (const Word &Each : expanded(List)) {
    SmallVector<const char *> Bare;
    cl::TokenizeGNUCommandLine(Each.Text, Saver, Bare);
    for (const char *Text : Bare)
      for (std::string &Flag : splitFlags(Text))
        All.push_back(Each.withText(std::move(Flag)));
  }
  return All;
}

Words MakefileReader::flagsOf(const RecipeLine &Line) {
  std::optional<SaveAndRestore<Variables>> ForOthers;
  std::optional<SaveAndRestore<decltype(Final)>> ExpandedForOthers;
  for (const TargetSetting &Each : Settings)
    if (Each.holdsFor(Line.Targets)) {
      if (!ForOthers) {
        ForOthers.emplace(Values);
        ExpandedForOthers.emplace(Final, std::nullopt);
      }
      Here = Each.Assignment.From;
      readAssignment(Each.Assignment.Text, Each.Assignment.Needs);
    }
  return forTheShell(Line.Written);
}

void MakefileReader::finish() {
  Final.emplace();
  for (RecipeLine &Next : Commands)
    Next.Prerequisites = forTheShell(Next.Prerequisites);
  applyPatternRules(Commands, Settings, Folder);
  size_t Before = Into.Compilations.size();
  auto Has = [](const Words &List, function_ref<bool(StringRef)> IsWanted) {
    return any_of(List, [&](const Word &Each) { return IsWanted(Each.Text); });
  };
  auto IsGpuSource = [](StringRef Text) { return Text.ends_with(".cu") || Text.ends_with(".hip"); };
  auto Compiles = [](StringRef Text) { return Text == "-c" || Text == "-dc"; };
  std::vector<Compilation> Unsure;
  for (const RecipeLine &Next : Commands) {
    Words Named = Next.Prerequisites, Flags = flagsOf(Next);
    if (!Has(Next.Written, isGpuCompiler) && !Has(Flags, isGpuCompiler) &&
        !(Has(Named, IsGpuSource) && Has(Flags, Compiles)))
      continue;
    append_range(Named, Flags);
    std::vector<std::string> Sources = Into.sourcesAmong(Named, Folder);
    // A suffix rule names no source.
    if (Next.Prerequisites.empty() && Sources.empty() && Has(Flags, Compiles))
      Sources = {Folder};
    if (!Sources.empty())
      Into.Compilations.push_back({System::Make, Folder, Sources, Flags, Next.Needs});
    else if (Has(Named, [](StringRef Text) { return Text == UnknownText; }))
      Unsure.push_back({System::Make, Folder, {Folder}, Flags, Next.Needs});
  }
  // Beside a rule that compiles, one whose inputs are not known is likely to link.
  if (Into.Compilations.size() == Before)
    append_range(Into.Compilations, Unsure);
  if (Into.Compilations.size() > Before)
    return;

  // The rules are elsewhere, so the variables' names and targets have to tell.
  auto IsTarget = [](StringRef Text) { return Text.contains("=sm_") || Text.contains("=gfx"); };
  Words Flags;
  for (const std::string &Name : Values.names())
    if (namesTargets(Name))
      append_range(Flags, asTargetFlags(Name, forTheShell(Values.get(Name))));
    else if (namesGpuFlags(Name) || Has(forTheShell(Values.get(Name)), IsTarget))
      append_range(Flags, forTheShell(Values.get(Name)));
  if (!Flags.empty())
    Into.Compilations.push_back({System::Make, Folder, {Folder}, Flags});
}

} // namespace

void readMakefile(StringRef File, Description &Into) {
  MakefileReader Reader(sys::path::parent_path(File), Into);
  Reader.readFile(File.str());
  Reader.finish();
}

} // namespace launchlint::build
