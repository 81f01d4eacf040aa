#include "BuildFiles/Readers.h"
#include "Support/Files.h"
#include "Support/Json.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

using namespace llvm;

namespace launchlint::build {
namespace {

using Settings = std::map<std::string, std::string>;

/// A value is a string, a boolean, or an object that holds one of them.
std::string textOfSetting(const json::Value &Value) {
  const json::Object *Typed = Value.getAsObject();
  const json::Value &Plain = Typed && Typed->get("value") ? *Typed->get("value") : Value;
  if (std::optional<bool> Flag = Plain.getAsBoolean())
    return *Flag ? "ON" : "OFF";
  return Plain.getAsString().value_or("").str();
}

/// The preset's own settings win, then those of its parents in their order.
void collect(const json::Object &Preset, const json::Array &All, std::set<StringRef> &Seen,
             Settings &Into) {
  if (!Seen.insert(Preset.getString("name").value_or("")).second)
    return;
  for (StringRef Group : {"cacheVariables", "environment"})
    if (const json::Object *Own = Preset.getObject(Group))
      for (const auto &[Name, Value] : *Own)
        if (Group == "cacheVariables" || namesTargets(Name))
          Into.try_emplace(Name.str(), textOfSetting(Value));
  const json::Value *Inherits = Preset.get("inherits");
  if (!Inherits)
    return;
  for (const json::Value &Parent :
       Inherits->getAsArray() ? *Inherits->getAsArray() : json::Array{*Inherits})
    for (const json::Value &Other : All)
      if (const json::Object *Named = Other.getAsObject();
          Named && Named->getString("name") == Parent.getAsString())
        collect(*Named, All, Seen, Into);
}

/// The parser keeps no positions, so this is the first line that has both.
unsigned lineOfSetting(StringRef Text, StringRef Name, StringRef Value) {
  unsigned Number = 0, First = 0;
  for (StringRef Line : split(Text, '\n')) {
    ++Number;
    if (!Line.contains(("\"" + Name + "\"").str()))
      continue;
    if (Line.contains(Value))
      return Number;
    First = First ? First : Number;
  }
  return First;
}

} // namespace

Variables readPresets(StringRef File, Description &Into) {
  std::string Text = Into.textOf(File);
  Expected<json::Value> Root = parseJson(Text);
  if (!Root) {
    Into.Warnings.push_back(toString(errorAt(File, Root.takeError())));
    return {};
  }
  const json::Array *All =
      Root->getAsObject() ? Root->getAsObject()->getArray("configurePresets") : nullptr;
  if (!All)
    return {};
  std::map<std::string, Settings> ByPreset;
  for (const json::Value &Each : *All)
    if (const json::Object *Preset = Each.getAsObject();
        Preset && Preset->getBoolean("hidden") != true) {
      std::set<StringRef> Seen;
      collect(*Preset, *All, Seen, ByPreset[Preset->getString("name").value_or("").str()]);
    }

  // What one preset among several sets is a choice, unless that preset is the default.
  auto IsCommon = [&](const Settings::value_type &Setting) {
    return all_of(ByPreset, [&](const auto &Other) {
      return is_contained(Other.second, Setting) ||
             (Other.first != "default" && ByPreset.contains("default"));
    });
  };
  Variables Cache;
  for (const auto &[Preset, Given] : ByPreset)
    for (const Settings::value_type &Setting : Given) {
      const auto &[Name, Value] = Setting;
      Words List;
      for (const std::string &Flag : splitFlags(Value))
        List.push_back({Flag, {File.str(), lineOfSetting(Text, Name, Value)}});
      if (namesTargets(Name))
        Into.noteTargets(Name, List);
      else if (!IsCommon(Setting))
        Cache.append(Name, List, {{"in the preset " + Preset, Truth::No}});
      else if (Cache.isDefined(Name, {}) != Truth::Yes)
        Cache.append(Name, List);
    }
  return Cache;
}

} // namespace launchlint::build
