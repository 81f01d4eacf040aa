#include "ModelFile.h"
#include <algorithm>
#include <set>
#include <yaml-cpp/yaml.h>

namespace launchlint {
namespace {

using YAML::Node;
using Texts = std::vector<std::string>;

const std::string Small = "abcdefghijklmnopqrstuvwxyz", Capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
                  Digits = "0123456789";

[[noreturn]] void refuse(const Node &At, const std::string &Cause) {
  throw YAML::Exception(At.Mark(), Cause);
}

bool consistsOf(const std::string &Text, const std::string &Characters) {
  return !Text.empty() && Text.find_first_not_of(Characters) == std::string::npos;
}

std::string textOf(const Node &Value) {
  if (!Value.IsScalar() || Value.Scalar().empty())
    refuse(Value, "expected a plain value");
  return Value.Scalar();
}

std::string choiceOf(const Node &Value, const Texts &Choices) {
  std::string Text = textOf(Value), Listed;
  if (std::ranges::count(Choices, Text))
    return Text;
  for (const std::string &Each : Choices)
    Listed += (Listed.empty() ? "" : ", ") + Each;
  refuse(Value, "'" + Text + "' is not one of " + Listed);
}

std::string identifierOf(const Node &Value) {
  std::string Text = textOf(Value);
  if (!consistsOf(Text, Small + Capitals + Digits) || !consistsOf(Text.substr(0, 1), Capitals))
    refuse(Value, "'" + Text + "' must be a name in CamelCase");
  return Text;
}

/// As a string literal.
std::string nameOf(const Node &Value) {
  std::string Text = textOf(Value);
  if (!consistsOf(Text, Small + Capitals + Digits + "_-+./=:"))
    refuse(Value, "'" + Text + "' is not a name" +
                      (Text.find(' ') == std::string::npos ? "" : "; is a comma missing?"));
  return '"' + Text + '"';
}

void addOnce(std::set<std::string> &Seen, const Node &Value) {
  if (!Seen.insert(textOf(Value)).second)
    refuse(Value, "'" + textOf(Value) + "' is given twice");
}

/// Any key is allowed if `Allowed` is empty.
void checkKeys(const Node &Map, const Texts &Allowed = {}) {
  if (!Map.IsMap() || Map.size() == 0)
    refuse(Map, "expected keys with values");
  std::set<std::string> Seen;
  for (const auto &Each : Map) {
    addOnce(Seen, Each.first);
    if (!Allowed.empty())
      choiceOf(Each.first, Allowed);
    // An empty value has the place of whatever follows it.
    if (Each.second.IsNull())
      refuse(Each.first, "'" + textOf(Each.first) + "' has no value");
  }
}

Node required(const Node &Owner, const Node &Map, const std::string &Key) {
  if (!Map[Key])
    refuse(Owner, "'" + textOf(Owner) + "' needs '" + Key + "'");
  return Map[Key];
}

void readList(const Node &Key, const Node &Body, ModelEntry &Into) {
  checkKeys(Body, {"means", "names", "words", "prefixes", "suffixes", "parts"});
  if (Body.size() != 2)
    refuse(Key, "'" + Into.Name + "' needs exactly one of names, words, prefixes, suffixes, parts");
  for (const auto &Each : Body)
    if (textOf(Each.first) != "means")
      Into.Kind = textOf(Each.first);
  const Node Entries = Body[Into.Kind];
  if (!Entries.IsSequence() || Entries.size() == 0)
    refuse(Entries, "expected a list, such as [a, b]");
  std::set<std::string> Seen;
  for (const Node &Each : Entries) {
    addOnce(Seen, Each);
    Into.Items.push_back(nameOf(Each));
    if (Into.Kind == "words" && !consistsOf(textOf(Each), Small))
      refuse(Each, "'" + textOf(Each) + "' is not one word in lower-case letters");
  }
  Into.Kind[0] = Capitals[Small.find(Into.Kind[0])];
}

std::string cellOf(const Node &Value, const Node &Type, const std::string &Struct) {
  if (Type.IsSequence())
    return Struct + "::" + choiceOf(Value, Type.as<Texts>());
  if (textOf(Type) == "flag")
    return choiceOf(Value, {"true", "false"});
  if (!consistsOf(textOf(Value), Digits) || textOf(Value).size() > 9)
    refuse(Value, "'" + textOf(Value) + "' is not a number from 0 to 999999999");
  return std::to_string(std::stoi(textOf(Value)));
}

void readTable(const Node &Key, const Node &Body, ModelEntry &Into) {
  checkKeys(Body, {"means", "struct", "header", "columns", "rows"});
  Into.Struct = identifierOf(required(Key, Body, "struct"));
  Into.Header = nameOf(required(Key, Body, "header"));
  const Node Columns = required(Key, Body, "columns"), Rows = required(Key, Body, "rows");
  checkKeys(Columns);
  Texts Names, Needed;
  for (const auto &Column : Columns) {
    Names.push_back(identifierOf(Column.first));
    if (Column.second.IsSequence() ||
        choiceOf(Column.second, {"number", "optional number", "flag"}) == "number")
      Needed.push_back(Names.back());
  }
  checkKeys(Rows);
  for (const auto &Row : Rows) {
    checkKeys(Row.second, Names);
    for (const std::string &Name : Needed)
      required(Row.first, Row.second, Name);
    std::string Text = "{.Name = " + nameOf(Row.first);
    for (const std::string &Name : Names)
      if (const Node Value = Row.second[Name])
        Text += ", ." + Name + " = " + cellOf(Value, Columns[Name], Into.Struct);
    Into.Items.push_back(Text + "}");
  }
}

ModelEntry readEntry(const Node &Key, const Node &Body) {
  checkKeys(Body);
  ModelEntry Entry{identifierOf(Key), textOf(required(Key, Body, "means")), Key.Mark().line + 1};
  std::ranges::replace(Entry.Means, '\n', ' ');
  if (Body["rows"] || Body["columns"])
    readTable(Key, Body, Entry);
  else
    readList(Key, Body, Entry);
  return Entry;
}

} // namespace

ModelFile readModelFile(const std::string &Yaml) {
  ModelFile File;
  try {
    const Node Root = YAML::Load(Yaml);
    checkKeys(Root);
    // `Load` stops at the next document in silence.
    if (size_t Next = Yaml.find("\n---", Root.Mark().pos); Next != std::string::npos)
      return {.Error = std::to_string(std::ranges::count(Yaml.substr(0, Next), '\n') + 2) +
                       ": a file holds one document"};
    for (const auto &Each : Root)
      File.Entries.push_back(readEntry(Each.first, Each.second));
  } catch (const YAML::Exception &Mistake) {
    File.Error = std::to_string(std::max(Mistake.mark.line, 0) + 1) + ": " + Mistake.msg;
  }
  return File;
}

} // namespace launchlint
