#include "BuildFiles/CMakeTargets.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace launchlint::build {

std::optional<StringRef> flagPrefixOf(StringRef Name) {
  if (Name.ends_with_insensitive("compile_definitions"))
    return "-D";
  if (Name.ends_with_insensitive("include_directories"))
    return "-I";
  if (Name.ends_with_insensitive("compile_options") || Name == "COMPILE_FLAGS" ||
      Name == "add_definitions")
    return "";
  return std::nullopt;
}

Words CMakeTargets::asFlags(StringRef Prefix, const Words &Arguments) const {
  Words Flags;
  for (Word Each : withoutGenerators(Arguments, Project)) {
    StringRef Text = Each.Text;
    if (is_contained({"", "SYSTEM", "BEFORE", "AFTER"}, Text))
      continue;
    Text.consume_front("SHELL:");
    Each.Text = Prefix == "-I" && Each.isKnown() ? absolutePath(Text, Folder) : Text.str();
    for (std::string &Flag : Prefix.empty() ? splitFlags(Each.Text) : std::vector{Each.Text})
      Flags.push_back(Each.withText(std::move(Flag)));
  }
  return under(prefixed(Prefix, Flags), Inside.needs());
}

void CMakeTargets::declare(const std::string &Name, StringRef Command, const Words &Arguments,
                           Words Archs) {
  Target &Built =
      Targets[Name] = {.Folder = Folder, .Needs = Inside.needs(), .Archs = std::move(Archs)};
  if (Arguments.size() == 2 && Arguments[0].Text == "ALIAS")
    Built.Links = {Arguments[1].Text};
  addToTarget(Built, Command, Arguments);
}

void CMakeTargets::extend(const Words &Names, StringRef Command, const Words &Arguments) {
  for (const Word &Each : Names)
    if (auto Known = Targets.find(Each.Text); Known != Targets.end())
      addToTarget(Known->second, Command, Arguments);
}

void CMakeTargets::addToTarget(Target &Built, StringRef Command, const Words &Arguments) {
  StringRef Visibility = "PUBLIC";
  std::optional<StringRef> Prefix = flagPrefixOf(Command);
  for (const Word &Each : Arguments) {
    if (is_contained({"PUBLIC", "PRIVATE", "INTERFACE"}, Each.Text)) {
      Visibility = Each.Text;
    } else if (Prefix) {
      Words Flags = asFlags(*Prefix, {Each});
      if (Visibility != "INTERFACE")
        append_range(Built.Flags, Flags);
      if (Visibility != "PRIVATE")
        append_range(Built.Public, Flags);
    } else if (Command == "target_link_libraries") {
      if (under({Each}, Inside.needs()).front().isPresent(Built.Needs) == Truth::Yes)
        Built.Links.push_back(Each.Text);
    } else if (Command == "target_sources" || !Command.starts_with("target_")) {
      Built.Sources.push_back(Each.withText(absolutePath(Each.Text, Folder)));
    }
  }
}

void CMakeTargets::setProperty(ArrayRef<Word> Names, StringRef Property, const Words &Value,
                               bool IsSpelledOut) {
  bool Appends = any_of(Names, [](const Word &Each) { return Each.Text.starts_with("APPEND"); });
  for (const Word &Name : Names) {
    auto Known = Targets.find(Name.Text);
    if (Known == Targets.end())
      continue;
    Target &Built = Known->second;
    if (Property == "COMPILE_DEFINITIONS" && !Appends)
      doubt(Built.Flags, [](StringRef Text) { return Text.starts_with("-D"); }, Inside.needs());
    if (std::optional<StringRef> Prefix = flagPrefixOf(Property)) {
      append_range(Property.starts_with("INTERFACE") ? Built.Public : Built.Flags,
                   asFlags(*Prefix, Value));
    } else if (namesTargets(Property)) {
      Variables Archs;
      Archs.set(Property, Built.Archs);
      if (Appends)
        Archs.append(Property, asTargetFlags(Property, Value), Inside.needs());
      else
        Archs.set(Property, asTargetFlags(Property, Value), Inside.needs());
      Built.Archs = Archs.get(Property);
      Built.HasFixedArchs = IsSpelledOut && (Built.HasFixedArchs ||
                                             (!Appends && implies(Built.Needs, Inside.needs())));
    }
  }
}

void CMakeTargets::setProperties(const CMakeCommand &Command, ArrayRef<Words> Arguments) {
  auto TextOf = [](const Words &Argument) { return Argument.empty() ? "" : Argument[0].Text; };
  Words Names;
  while (!Arguments.empty() && !TextOf(Arguments.front()).starts_with("PROPERT"))
    append_range(Names, Arguments.consume_front());
  Arguments = Arguments.drop_front(!Arguments.empty());
  while (Arguments.size() > 1) {
    std::string Property = TextOf(Arguments.consume_front());
    Words Value;
    bool IsSpelledOut = true;
    for (size_t Left = Command.Name == "set_property" ? Arguments.size() : 1; Left; --Left) {
      IsSpelledOut &= ArrayRef(Command.Arguments).take_back(Arguments.size())[0].Written.isKnown();
      append_range(Value, Arguments.consume_front());
    }
    setProperty(Names, Property, Value, IsSpelledOut);
  }
}

void CMakeTargets::addLinkedFlags(const Target &Built, std::set<std::string> &Seen,
                                  Words &Flags) const {
  for (const std::string &Name : Built.Links)
    if (auto Linked = Targets.find(Name); Linked != Targets.end() && Seen.insert(Name).second) {
      append_range(Flags, Linked->second.Public);
      addLinkedFlags(Linked->second, Seen, Flags);
    }
}

std::vector<Compilation>
CMakeTargets::compilations(const std::map<std::string, FolderSettings> &Folders) const {
  std::vector<Compilation> All;
  for (const Target &Built : make_second_range(Targets)) {
    const auto &[Inherited, Archs] = Folders.at(Built.Folder);
    Compilation Made{System::CMake, Built.Folder, Project.sourcesAmong(Built.Sources, Built.Folder),
                     Inherited,     Built.Needs,  Built.HasFixedArchs};
    if (Made.Sources.empty() &&
        any_of(Built.Sources, [](const Word &Each) { return !Each.isKnown(); }))
      Made.Sources = {Built.Folder};
    append_range(Made.Flags, Built.Flags);
    append_range(Made.Flags, Built.Archs.empty() ? Archs : Built.Archs);
    std::set<std::string> Seen;
    addLinkedFlags(Built, Seen, Made.Flags);
    All.push_back(std::move(Made));
  }
  return All;
}

} // namespace launchlint::build
