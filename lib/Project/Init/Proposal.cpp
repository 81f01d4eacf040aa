#include "Project/Init/Proposal.h"
#include "Arch/Database.h"
#include "BuildFiles/ConfigValues.h"
#include "Frontend/GpuSwitch.h"
#include "Project/Init/Parts.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <set>

using namespace llvm;
namespace path = llvm::sys::path;

namespace launchlint {
namespace {

using build::Compilation;
using build::ConfigValue;
using build::System;
using build::Truth;

/// All that the build files say about one value.
struct Candidate {
  /// Of the sure mention that is about the most of the project, or else of the first.
  build::Origin From;
  std::string Doubt;
  /// The compilations that surely have it. Null is the project as a whole.
  std::set<const Compilation *> SureIn;
  /// For a target: the compilations that may have it, and its vendor.
  std::set<const Compilation *> MayBeIn;
  std::optional<Vendor> Maker;
};
using Candidates = MapVector<std::string, Candidate, StringMap<unsigned>>;

class Proposer {
public:
  explicit Proposer(const ProjectSurvey &Survey);

  Proposal propose();

private:
  /// A GPU source, with the compilations that take it in each build system.
  struct Source {
    StringRef File;
    Vendor Dialect;
    std::map<System, std::vector<const Compilation *>> Compiled;
    /// Those of the main system, or else of the most believed one. No script is believed.
    std::vector<const Compilation *> Believed;

    bool hasFixedTargets() const {
      return !Believed.empty() &&
             all_of(Believed, [](const Compilation *In) { return In->HasFixedTargets; });
    }
    bool isBuiltWith(const Candidate &Value) const {
      auto HasIt = [&](const Compilation *In) { return Value.SureIn.contains(In); };
      return (HasIt(nullptr) && !hasFixedTargets()) ||
             any_of(Compiled, [&](const auto &InSystem) { return any_of(InSystem.second, HasIt); });
    }
  };

  void findCompilations();
  void add(const ConfigValue &Found, const Compilation *In);
  void addTarget(const build::Word &Written, const Compilation *In);
  Candidate &note(ConfigValue::Kind Kind, const std::string &Text, const build::Word &Written,
                  const Compilation *In, std::string Doubt = "");
  void findMentions();
  std::string scopeDoubt(const Candidate &Value, function_ref<bool(const Source &)> Matters,
                         bool Strictly) const;
  bool mayShadow(StringRef Folder, const Candidate &Value) const;
  std::vector<ProposedValue> targets() const;
  SourceTargets targetsOf(const Source &Built) const;
  std::vector<ProposedPart> parts(ArrayRef<ProposedValue> ForAll) const;
  std::vector<ProposedValue> includes() const;
  bool wouldCrossVendors(StringRef Macro, const Proposal &Made) const;
  std::vector<ProposedValue> defines(const Proposal &Made) const;
  std::vector<ProposedValue> excludes() const;
  ProposedValue proposed(std::string Text, const Candidate &Value, StringRef Doubt) const;

  const ProjectSurvey &Survey;
  StringRef Root;
  ArchDatabase Database = ArchDatabase::builtin();
  std::vector<Source> Sources;
  /// The system that builds the most sources.
  System Main = System::Script;
  std::map<ConfigValue::Kind, Candidates> ByKind;
  /// By macro, the files that name it.
  StringMap<std::set<StringRef>> Mentions;
};

Proposer::Proposer(const ProjectSurvey &Survey) : Survey(Survey), Root(Survey.Builds.Root) {
  findCompilations();
  std::set<const Compilation *> Used;
  for (const Source &Each : Sources)
    for (const auto &List : make_second_range(Each.Compiled))
      Used.insert(List.begin(), List.end());
  for (const Compilation *In : Used)
    for (const ConfigValue &Found : build::configValuesIn(In->Flags, In->Folder))
      if (!Found.Value.isReplaced(In->Needs))
        add(Found, In);
  for (const ConfigValue &Found : build::configValuesIn(Survey.Builds.Targets, Root))
    add(Found, nullptr);
  findMentions();
}

/// A source belongs to the compilations that name it, or else its nearest folder.
void Proposer::findCompilations() {
  StringMap<std::map<System, std::vector<const Compilation *>>> ByPlace;
  for (const Compilation &Each : Survey.Builds.Compilations)
    for (const std::string &Place : Each.Sources)
      ByPlace[Place][Each.By].push_back(&Each);
  auto IsOff = [](const Compilation *Each) {
    return build::Word{.Needs = Each->Needs}.isPresent({}) == Truth::No;
  };
  std::map<System, size_t> Counts;
  for (const auto &[File, Dialect] : Survey.GpuSources) {
    Source &Next = Sources.emplace_back(Source{File, Dialect});
    for (StringRef Place = File; isWithin(Place, Root); Place = path::parent_path(Place))
      if (auto Known = ByPlace.find(Place); Known != ByPlace.end())
        Next.Compiled.insert(Known->second.begin(), Known->second.end());
    for (auto &[By, List] : Next.Compiled) {
      if (!all_of(List, IsOff))
        erase_if(List, IsOff);
      Counts[By] += By != System::Script;
    }
  }
  if (!Counts.empty())
    Main = max_element(Counts, less_second())->first;
  for (Source &Each : Sources)
    if (auto Best = Each.Compiled.contains(Main) ? Each.Compiled.find(Main) : Each.Compiled.begin();
        Best != Each.Compiled.end() && Best->first != System::Script)
      Each.Believed = Best->second;
}

Candidate &Proposer::note(ConfigValue::Kind Kind, const std::string &Text,
                          const build::Word &Written, const Compilation *In, std::string Doubt) {
  for (const build::Condition &Need : Written.Needs) {
    // A target for some versions of the toolkit is one that the project's users have.
    bool IsHarmless = Kind == ConfigValue::Target && Need.Holds == Truth::Unknown &&
                      StringRef(Need.Text).contains_insensitive("version");
    if (!IsHarmless && !(In && is_contained(In->Needs, Need)) &&
        (Doubt.empty() || Need.Holds == Truth::No))
      Doubt = Need.Text;
  }
  auto [Known, IsNew] = ByKind[Kind].try_emplace(Text);
  Candidate &Value = Known->second;
  auto DepthOf = [](const build::Origin &From) { return count(From.File, '/'); };
  bool SaysMore = Value.SureIn.empty() || (!Value.SureIn.contains(nullptr) &&
                                           (!In || DepthOf(Written.From) < DepthOf(Value.From)));
  if (IsNew || (Doubt.empty() && SaysMore))
    std::tie(Value.From, Value.Doubt) = std::tie(Written.From, Doubt);
  if (Doubt.empty())
    Value.SureIn.insert(In);
  return Value;
}

void Proposer::addTarget(const build::Word &Written, const Compilation *In) {
  static const Regex Numbered("^(sm_|compute_|gfx)?[0-9][0-9a-f.]*([-+][A-Za-z]+)?$");
  // To a HIP build, `all` means other GPUs than to nvcc.
  if (Survey.Builds.IsHip && Written.Text.starts_with("all"))
    return;
  std::string Name = Written.Text == "all" ? "all-nvcc" : Written.Text;
  auto Targets = expectedToOptional(Database.parseTargets(Name));
  if (!Targets || Targets->empty()) {
    if (Numbered.match(Name) && !Name.starts_with("compute_"))
      note(ConfigValue::Target, Name, Written, In, "launchlint does not know it");
    return;
  }
  const Target &First = Targets->front();
  Candidate &Value =
      note(ConfigValue::Target, Targets->size() > 1 ? Name : First.Name, Written, In);
  Value.Maker = First.Limits->Maker;
  if (In && Written.isPresent(In->Needs) != Truth::No)
    Value.MayBeIn.insert(In);
}

void Proposer::add(const ConfigValue &Found, const Compilation *In) {
  const build::Word &Written = Found.Value;
  StringRef Text = Written.Text;
  if (Found.Is == ConfigValue::Target)
    addTarget(Written, In);
  else if (Found.Is == ConfigValue::Macro && !Written.isKnown())
    note(Found.Is, Text.split('=').first.str() + "=?", Written, In,
         "the build works its value out");
  else if (Found.Is == ConfigValue::Macro || (isWithin(Text, Root) && sys::fs::is_directory(Text)))
    note(Found.Is, Written.Text, Written, In);
}

void Proposer::findMentions() {
  for (const std::string &Macro : make_first_range(ByKind[ConfigValue::Macro]))
    Mentions.try_emplace(StringRef(Macro).split('=').first);
  if (Mentions.empty())
    return;
  auto IsInName = [](char C) { return isAlnum(C) || C == '_'; };
  for (const std::string &File : Survey.CodeFiles) {
    std::string Code = codeOf(textOrNothing(File));
    for (StringRef Rest = Code; !(Rest = Rest.drop_until(IsInName)).empty();) {
      StringRef Name = Rest.take_while(IsInName);
      Rest = Rest.substr(Name.size());
      if (auto Known = Mentions.find(Name); Known != Mentions.end())
        Known->second.insert(File);
    }
  }
}

/// A value has to reach more than half of the sources that it matters to. `Strictly`, the main
/// build system has to give it, and must not compile any of them without it.
std::string Proposer::scopeDoubt(const Candidate &Value, function_ref<bool(const Source &)> Matters,
                                 bool Strictly) const {
  if (Value.SureIn.empty())
    return Value.Doubt;
  auto HasIt = [&](const Compilation *In) { return Value.SureIn.contains(In); };
  if (Strictly &&
      none_of(Value.SureIn, [&](const Compilation *In) { return In && In->By == Main; }))
    return "the main build lacks it";
  size_t All = 0, Reached = 0;
  for (const Source &Each : make_filter_range(Sources, Matters)) {
    ++All;
    Reached += Each.isBuiltWith(Value);
    if (Strictly && Each.Compiled.contains(Main) && !all_of(Each.Compiled.at(Main), HasIt))
      return "some sources are built without it";
  }
  return 2 * Reached > All || Sources.empty() ? "" : "for part of the project";
}

ProposedValue Proposer::proposed(std::string Text, const Candidate &Value, StringRef Doubt) const {
  return {std::move(Text), pathFrom(Root, Value.From.File).str() + ":" + utostr(Value.From.Line),
          Doubt.str()};
}

std::vector<ProposedValue> Proposer::targets() const {
  std::vector<ProposedValue> Values;
  for (const auto &[Name, Value] : ByKind.at(ConfigValue::Target)) {
    auto IsOwn = [&](const Source &Each) { return Each.Dialect == Value.Maker; };
    bool HasOwn = any_of(Sources, IsOwn);
    auto Matters = [&](const Source &Each) { return !HasOwn || IsOwn(Each); };
    Values.push_back(proposed(Name, Value, scopeDoubt(Value, Matters, false)));
  }
  sort(Values, [](const ProposedValue &A, const ProposedValue &B) {
    return StringRef(A.Text).compare_numeric(B.Text) < 0;
  });
  return Values;
}

/// A source that names no target of its vendor has those of the project as a whole.
SourceTargets Proposer::targetsOf(const Source &Built) const {
  SourceTargets Found{Built.File, Built.Dialect};
  const Candidates &All = ByKind.at(ConfigValue::Target);
  for (const auto &[Name, Value] : All)
    for (const Compilation *In : Built.Believed)
      if (Value.MayBeIn.contains(In)) {
        Found.Possible.insert(Name);
        if (Value.SureIn.contains(In) && Value.Maker == Built.Dialect)
          Found.Sure.insert(Name);
      }
  if (Found.Sure.empty() && !Built.hasFixedTargets())
    for (const auto &[Name, Value] : All)
      if (Value.SureIn.contains(nullptr) && Value.Maker == Built.Dialect) {
        Found.Possible.insert(Name);
        Found.Sure.insert(Name);
        Found.TakesCommonList = Main != System::Script && Built.Compiled.contains(Main);
      }
  return Found;
}

std::vector<ProposedPart> Proposer::parts(ArrayRef<ProposedValue> ForAll) const {
  std::vector<SourceTargets> Lists;
  for (const Source &Each : Sources)
    Lists.push_back(targetsOf(Each));
  return partsOf(Lists, ForAll, Root);
}

/// Whether a source that is built without the folder could get one of its headers for another.
bool Proposer::mayShadow(StringRef Folder, const Candidate &Value) const {
  auto Holds = [](StringRef Place, StringRef Name) {
    return sys::fs::exists(joinPath(Place, Name));
  };
  auto HasNamesake = [&](StringRef Name) {
    return any_of(Survey.CodeFiles, [&](StringRef File) {
      return File.ends_with(("/" + Name).str()) && File != joinPath(Folder, Name);
    });
  };
  for (const Source &Each : Sources)
    if (!Each.isBuiltWith(Value))
      for (const std::string &Name : scanSource(textOrNothing(Each.File)).Includes)
        if (Holds(Folder, Name) && !Holds(path::parent_path(Each.File), Name) && HasNamesake(Name))
          return true;
  return false;
}

std::vector<ProposedValue> Proposer::includes() const {
  std::vector<ProposedValue> Values;
  for (const auto &[Folder, Value] : ByKind.at(ConfigValue::IncludeFolder)) {
    std::string Doubt = scopeDoubt(Value, [](const Source &) { return true; }, false);
    if (Doubt.empty() && mayShadow(Folder, Value))
      Doubt = "its headers have namesakes";
    Values.push_back(proposed(Folder == Root ? "." : pathFrom(Root, Folder).str(), Value, Doubt));
  }
  return Values;
}

/// Whether it switches on one vendor's code, while some source is checked for the other's GPUs.
bool Proposer::wouldCrossVendors(StringRef Macro, const Proposal &Made) const {
  bool IsForAmd = isGpuSwitch(Macro, Vendor::Amd);
  if (IsForAmd == isGpuSwitch(Macro, Vendor::Nvidia))
    return false;
  Vendor Other = IsForAmd ? Vendor::Nvidia : Vendor::Amd;
  auto IsOthers = [&](const std::string &Target) {
    return ByKind.at(ConfigValue::Target).lookup(Target).Maker == Other;
  };
  return any_of(Sources, [&](const Source &Each) { return Each.Dialect == Other; }) &&
         (any_of(Made.Targets,
                 [&](const ProposedValue &Each) {
                   return Each.Doubt.empty() && IsOthers(Each.Text);
                 }) ||
          any_of(Made.Parts,
                 [&](const ProposedPart &Each) { return any_of(Each.Targets, IsOthers); }));
}

std::vector<ProposedValue> Proposer::defines(const Proposal &Made) const {
  // In a longer list, the macros that no file of the project names are left out.
  constexpr size_t ShortList = 8;
  const Candidates &Macros = ByKind.at(ConfigValue::Macro);
  StringMap<unsigned> SureValues;
  for (const auto &[Text, Value] : Macros)
    SureValues[StringRef(Text).split('=').first] +=
        any_of(Value.SureIn, [&](const Compilation *In) { return In && In->By == Main; });
  std::vector<ProposedValue> Values;
  for (const auto &[Text, Value] : Macros) {
    StringRef Name = StringRef(Text).split('=').first;
    const std::set<StringRef> &Users = Mentions.at(Name);
    if (Users.empty() && Macros.size() > ShortList)
      continue;
    auto IsUser = [&](const Source &Each) { return Users.contains(Each.File); };
    bool MattersToAll = none_of(Sources, IsUser) ||
                        any_of(Users, [](StringRef File) { return kindOf(File).IsHeader; });
    std::string Doubt =
        scopeDoubt(Value, [&](const Source &Each) { return MattersToAll || IsUser(Each); }, true);
    if (Doubt.empty() && SureValues[Name] > 1)
      Doubt = "it has other values too";
    if (Doubt.empty() && wouldCrossVendors(Name, Made))
      Doubt = "it holds for only one vendor's GPUs";
    if (Doubt.empty() && Name == "NDEBUG")
      Doubt = "it would hide the assertions that bound sizes";
    Values.push_back(proposed(Text, Value, Doubt));
  }
  return Values;
}

std::vector<ProposedValue> Proposer::excludes() const {
  std::vector<ProposedValue> Values;
  std::set<std::string> Named;
  for (const Compilation &Each : Survey.Builds.Compilations)
    Named.insert(Each.Sources.begin(), Each.Sources.end());
  for (const Exclusion &Each : Survey.Excludes) {
    std::string Evidence = Each.Evidence;
    // Builds list other people's files too, so this only asks for a second look.
    auto Built = find_if(Named, [&](StringRef Place) {
      return !Each.Folder.empty() && isWithin(Place, Each.Folder) &&
             !Survey.Builds.CodeFiles.contains(Place.str());
    });
    if (Built != Named.end())
      Evidence += ", though the build compiles " + pathFrom(Root, *Built).str();
    Values.push_back(
        {Each.Pattern, Evidence, Sources.empty() ? "no GPU code lies outside such folders" : ""});
  }
  return Values;
}

Proposal Proposer::propose() {
  for (ConfigValue::Kind Kind :
       {ConfigValue::Target, ConfigValue::Macro, ConfigValue::IncludeFolder})
    ByKind.try_emplace(Kind);
  Proposal Made{.Targets = targets(), .Includes = includes(), .Excludes = excludes()};
  Made.Parts = parts(Made.Targets);
  Made.Defines = defines(Made);
  return Made;
}

} // namespace

Proposal propose(const ProjectSurvey &Survey) { return Proposer(Survey).propose(); }

} // namespace launchlint
