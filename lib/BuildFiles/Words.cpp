#include "BuildFiles/Words.h"
#include "Support/SourceText.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace launchlint::build {

/// Variables that double each other must not fill the memory.
static constexpr size_t MostWords = 2000, LongestWord = 4096, MostReplacements = 16;

Condition::Condition(StringRef Text, Truth Holds) : Holds(Holds) {
  static StringSet<> Texts;
  this->Text = Texts.insert(Text).first->getKey();
}

bool implies(const Conditions &Given, const Conditions &Needs) {
  return all_of(Needs, [&](const Condition &Need) { return is_contained(Given, Need); });
}

bool Word::isReplaced(const Conditions &Given) const {
  return any_of(ReplacedIn, [&](const Conditions &Branch) { return implies(Given, Branch); });
}

Truth Word::isPresent(const Conditions &Given) const {
  Truth Result = truthOf(!isReplaced(Given));
  for (const Condition &Need : Needs)
    if (!is_contained(Given, Need))
      Result = std::min(Result, Need.Holds);
  return Result;
}

static void addNeeds(Word &Into, const Conditions &Needs) {
  for (const Condition &Need : Needs)
    if (!is_contained(Into.Needs, Need))
      Into.Needs.push_back(Need);
}

static void addReplacement(Word &Into, const Conditions &Branch) {
  if (Into.ReplacedIn.size() < MostReplacements && !Into.isReplaced(Branch))
    Into.ReplacedIn.push_back(Branch);
}

Words under(Words List, const Conditions &Needs) {
  for (Word &Each : List)
    addNeeds(Each, Needs);
  return List;
}

void doubt(Words &List, function_ref<bool(StringRef)> IsMeant, const Conditions &Needs) {
  for (Word &Each : List)
    if (IsMeant(Each.Text) && Word{.Needs = Needs}.isPresent(Each.Needs) != Truth::No)
      addNeeds(Each, {{"but the build edits it"}});
}

Words prefixed(StringRef Prefix, Words List) {
  erase_if(List, [](const Word &Each) { return Each.Text.empty(); });
  for (Word &Each : List)
    if (!Each.Text.starts_with(Prefix))
      Each.Text.insert(0, Prefix);
  return List;
}

Truth hasElements(ArrayRef<Word> List) {
  return all_of(List, [](const Word &Each) { return Each.Text.empty(); }) ? Truth::Unknown
                                                                          : Truth::Yes;
}

std::optional<std::string> settledText(ArrayRef<Word> List, const Conditions &Given) {
  SmallVector<StringRef> Parts;
  for (const Word &Each : List) {
    Truth IsThere = Each.isPresent(Given);
    if (IsThere == Truth::No)
      continue;
    if (IsThere == Truth::Unknown || !Each.isKnown())
      return std::nullopt;
    if (!Each.Text.empty())
      Parts.push_back(Each.Text);
  }
  return join(Parts, " ");
}

void Branches::open(StringRef Test, Truth Holds) {
  Levels.push_back({Test.str(), {("if " + Test).str(), Holds}, Holds});
}

void Branches::otherwise(StringRef Test, Truth Holds) {
  if (!isInIf())
    return;
  Level &Last = Levels.back();
  Last.Current = {Test.empty() ? "unless " + Last.Test : "if " + Test.str(),
                  std::min(!Last.IsTaken, Holds)};
  Last.IsTaken = std::max(Last.IsTaken, Holds);
}

void Branches::close() {
  if (isInIf())
    Levels.pop_back();
}

void Branches::enter(Body Kind, StringRef Test, Truth Holds) {
  open(Test, Holds);
  Levels.back().Kind = Kind;
}

void Branches::exit() {
  while (isInIf())
    Levels.pop_back();
  if (!Levels.empty())
    Levels.pop_back();
}

void Branches::jumpOutOf(Body Kind) {
  // The least likely step on the way here, and of those the innermost.
  Condition Way(isInIf() ? Levels.back().Current.Text : "unless the build gets there", Truth::Yes);
  auto Pass = [&](const Condition &Step) {
    if (Step.Holds < Way.Holds)
      Way = Step;
  };
  for (Level &Each : reverse(Levels)) {
    if (Each.Kind == Kind) {
      auto [Keyword, Subject] = Way.Text.split(' ');
      Condition Past(((Keyword == "if" ? "unless " : "if ") + Subject).str(), !Way.Holds);
      if (Past.Holds != Truth::Yes && !is_contained(Each.NotLeft, Past))
        Each.NotLeft.push_back(Past);
      return;
    }
    for_each(Each.NotLeft, Pass);
    Pass(Each.Current);
  }
}

Conditions Branches::needs() const {
  Conditions Needs;
  for (const Level &Each : Levels) {
    if (Each.Current.Holds != Truth::Yes)
      Needs.push_back(Each.Current);
    append_range(Needs, Each.NotLeft);
  }
  return Needs;
}

ArrayRef<Word> Variables::read(StringRef Name) const {
  auto Known = Values.find(Name);
  return Known == Values.end() ? ArrayRef<Word>() : ArrayRef(*Known->second);
}

Words &Variables::edit(StringRef Name) {
  std::shared_ptr<Words> &Value = Values[Name];
  if (Value.use_count() != 1)
    Value = std::make_shared<Words>(Value ? *Value : Words());
  return *Value;
}

void Variables::set(StringRef Name, Words Value, const Conditions &Needs) {
  Words &Old = edit(Name);
  erase_if(Old, [&](const Word &Each) { return implies(Each.Needs, Needs); });
  // In `set(A ${A} x)`, the old words are there whether or not the branch is taken.
  auto IsAmong = [](const Word &Wanted, const Words &List) {
    return any_of(List, [&](const Word &Each) { return Each.Text == Wanted.Text; });
  };
  bool MayBeTaken = Word{.Needs = Needs}.isPresent({}) == Truth::Unknown;
  for (Word &Each : Old) {
    if (IsAmong(Each, Value))
      continue;
    if (MayBeTaken)
      addNeeds(Each, {{"except " + Needs.back().Text.str()}});
    addReplacement(Each, Needs);
  }
  erase_if(Value, [&](const Word &Each) {
    return any_of(Old, [&](const Word &Kept) {
      return Kept.Text == Each.Text && Kept.Needs == Each.Needs &&
             Kept.ReplacedIn == Each.ReplacedIn;
    });
  });
  if (Value.empty())
    Value.emplace_back();
  append(Name, std::move(Value), Needs);
}

void Variables::append(StringRef Name, Words Value, const Conditions &Needs) {
  Words &All = edit(Name);
  append_range(All, under(std::move(Value), Needs));
  if (All.size() > MostWords)
    All = {{UnknownText.str()}};
}

void Variables::setDefault(StringRef Name, Words Value, Conditions Needs) {
  Truth IsSet = isDefined(Name, Needs);
  if (IsSet == Truth::Yes)
    return;
  if (IsSet == Truth::Unknown)
    Needs.push_back({"unless " + Name.str() + " is set"});
  if (Value.empty())
    Value.emplace_back();
  append(Name, std::move(Value), Needs);
}

void Variables::remove(StringRef Name, function_ref<bool(StringRef)> IsMeant,
                       const Conditions &Needs) {
  Words Left = get(Name);
  erase_if(Left, [&](const Word &Each) { return IsMeant(Each.Text); });
  set(Name, std::move(Left), Needs);
}

void Variables::doubt(StringRef Name, function_ref<bool(StringRef)> IsMeant,
                      const Conditions &Needs) {
  if (Values.contains(Name))
    build::doubt(edit(Name), IsMeant, Needs);
}

Truth Variables::isDefined(StringRef Name, const Conditions &Given) const {
  Truth Result = Truth::No;
  for (const Word &Each : read(Name))
    Result = std::max(Result, Each.isPresent(Given));
  return Result;
}

std::vector<std::string> Variables::names() const {
  std::vector<std::string> Names(Values.keys().begin(), Values.keys().end());
  sort(Names);
  return Names;
}

size_t closingBracket(StringRef Text, size_t Open) {
  char Opening = Text[Open], Closing = ")}]>"[StringRef("({[<").find(Opening)];
  int Depth = 0;
  for (size_t At = Open; At < Text.size(); ++At) {
    Depth += (Text[At] == Opening) - (Text[At] == Closing);
    if (Depth == 0)
      return At;
  }
  return Text.size();
}

static bool startsReference(StringRef Text) {
  return Text.starts_with("$(") || Text.starts_with("${");
}

std::vector<StringRef> splitOutsideReferences(StringRef Text, StringRef Separators) {
  std::vector<StringRef> Parts;
  size_t Start = 0;
  for (size_t At = 0; At < Text.size(); ++At) {
    if (startsReference(Text.substr(At)) || Text.substr(At).starts_with("$<$")) {
      At = closingBracket(Text, At + 1);
    } else if (Text[At] == '\\') {
      ++At;
    } else if ((Text[At] == '"' || Text[At] == '\'') && Text.substr(At + 1).contains(Text[At])) {
      At = Text.find(Text[At], At + 1);
    } else if (Separators.contains(Text[At])) {
      Parts.push_back(Text.slice(Start, At));
      Start = At + 1;
    }
  }
  Parts.push_back(Text.substr(Start));
  return Parts;
}

std::vector<std::string> splitFlags(StringRef Text) {
  std::vector<std::string> Flags;
  for (StringRef Part : splitOutsideReferences(Text, " \t\n")) {
    if (Part.empty())
      continue;
    StringRef Last = Flags.empty() ? StringRef("-") : Flags.back();
    bool GoesOn = !Last.starts_with("-") || (Last.starts_with("-D") && Last.contains('='));
    bool IsReference = startsReference(Last) && closingBracket(Last, 1) + 1 == Last.size();
    if (GoesOn && !IsReference && !Part.starts_with("-") && !Part.starts_with("$"))
      Flags.back() += " " + Part.str();
    else
      Flags.push_back(Part.str());
  }
  return Flags;
}

static std::string replaced(StringRef Text, StringRef Old, StringRef New) {
  SmallVector<StringRef> Parts;
  Text.split(Parts, Old);
  return join(Parts, New);
}

Words expand(const Word &Written, function_ref<Words(StringRef)> Lookup) {
  StringRef Text = Written.Text;
  if (Text.size() > LongestWord)
    return {Written.withText(UnknownText.str())};
  Words Results{Written};
  for (size_t At = 0; (At = Text.find('$', At)) != StringRef::npos; ++At) {
    if (!startsReference(Text.substr(At)))
      continue;
    size_t End = closingBracket(Text, At + 1);
    StringRef Reference = Text.slice(At, End + 1);
    bool IsWhole = Reference == Text, IsFirst = Text.find(Reference) == At;
    Words Values = IsFirst ? Lookup(Text.slice(At + 2, End)) : Words(), Next;
    At = End;
    if (!IsFirst)
      continue;
    // What is empty here may well be set by whoever runs the build.
    if (Values.empty() && !IsWhole)
      Values.emplace_back();
    if (Results.size() * Values.size() > MostWords)
      return {Written.withText(UnknownText.str())};
    for (const Word &Partial : Results)
      for (const Word &Value : Values) {
        StringRef Part = Value.Text.empty() && !IsWhole ? StringRef(UnknownText) : Value.Text;
        Word &Made = Next.emplace_back(Partial.withText(replaced(Partial.Text, Reference, Part)));
        if (Made.Text.size() > LongestWord)
          Made.Text = UnknownText;
        if (Value.From.Line)
          Made.From = Value.From;
        addNeeds(Made, Value.Needs);
        for (const Conditions &Branch : Value.ReplacedIn)
          addReplacement(Made, Branch);
      }
    Results = std::move(Next);
  }
  return Results;
}

std::vector<Line> joinedLines(StringRef Text) {
  std::string Plain = withLineFeeds(Text);
  std::vector<Line> Lines;
  bool GoesOn = false;
  unsigned Number = 0;
  for (StringRef Next : split(Plain, '\n')) {
    ++Number;
    if (!GoesOn)
      Lines.push_back({"", Number});
    Next = Next.rtrim();
    GoesOn = Next.consume_back("\\");
    Lines.back().Text += Next.str() + (GoesOn ? " " : "");
  }
  return Lines;
}

} // namespace launchlint::build
