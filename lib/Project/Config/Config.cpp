#include "Project/Config/Config.h"
#include "Output/Findings.h"
#include "Project/Config/CheckSelection.h"
#include "Project/Config/Excludes.h"
#include "Project/Config/TypedLists.h"
#include "Support/Paths.h"
#include "Support/Slips.h"
#include "Support/SourceText.h"
#include "Support/Text.h"
#include "Support/Yaml.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <cmath>
#include <yaml-cpp/yaml.h>

using namespace llvm;
namespace path = llvm::sys::path;

namespace launchlint {

bool Config::excludes(StringRef File) const {
  return isExcludedBy(Excludes, path::parent_path(Path), File);
}

const Config::PartTargets *Config::partOf(StringRef File) const {
  for (const PartTargets &Each : reverse(Parts))
    if (isExcludedBy(Each.Pattern, path::parent_path(Path), File))
      return &Each;
  return nullptr;
}

std::string configFileIn(StringRef Folder) {
  for (StringRef Name : {".launchlint.yaml", ".launchlint.yml"})
    if (std::string Path = joinPath(Folder, Name);
        sys::fs::is_regular_file(Path) || sys::fs::is_symlink_file(Path))
      return Path;
  return "";
}

namespace {

using YAML::Node;
constexpr Level AllLevels[] = {Level::Remark, Level::Warning, Level::Error};

unsigned lineOf(const Node &Value) { return std::max(Value.Mark().line, 0) + 1; }

/// Mistakes leave as yaml-cpp's own do, so that one handler words both.
[[noreturn]] void reject(const Node &At, const Twine &Message) {
  throw YAML::RepresentationException(At.Mark(), Message.str());
}

std::string scalarOf(const Node &Value) {
  if (!Value.IsScalar())
    reject(Value, "expected a single value");
  // Word processors put these in place of quotes, and YAML takes them for letters.
  for (StringRef Quote : {"\u201c", "\u201d", "\u201e", "\u2018"})
    if (Value.Tag() != "!" && StringRef(Value.Scalar()).contains(Quote))
      reject(Value, Value.Scalar() + " has curly quotes");
  return Value.Scalar();
}

/// A lone value stands for a list of one.
std::vector<Node> itemsOf(const Node &Value) {
  if (!Value.IsSequence())
    return {Value};
  std::vector<Node> Items;
  for (const Node &Item : Value)
    if (!Item.IsNull())
      Items.push_back(Item);
  return Items;
}

std::vector<std::string> scalarsOf(const Node &Value) {
  std::vector<std::string> Scalars;
  for (const Node &Item : itemsOf(Value))
    Scalars.push_back(scalarOf(Item));
  return Scalars;
}

void forEachPair(const Node &Map, StringRef Example,
                 function_ref<void(const Node &Key, const Node &Value)> Visit) {
  if (!Map.IsMap())
    reject(Map, "expected pairs such as '" + Example + "'");
  std::set<std::string> Seen;
  for (const auto &Pair : Map) {
    if (!Seen.insert(scalarOf(Pair.first)).second)
      reject(Pair.first, "'" + Pair.first.Scalar() + "' is given twice");
    Visit(Pair.first, Pair.second);
  }
}

/// The position of the node's text among `Names`.
size_t choose(const Node &Word, StringRef What, ArrayRef<std::string> Names) {
  std::string Typed = scalarOf(Word);
  if (const std::string *Found = find(Names, Typed); Found != Names.end())
    return Found - Names.begin();
  reject(Word, "unknown " + What + " '" + Typed + "'" +
                   suggestion(Typed, Names,
                              Names.empty() ? "; there are none" : "; there are " + listed(Names)));
}

std::vector<const CheckInfo *> checksOf(const Node &Key) {
  Expected<std::vector<const CheckInfo *>> Checks = findChecks(scalarOf(Key));
  if (!Checks)
    reject(Key, toString(Checks.takeError()));
  return *Checks;
}

/// As they are written.
std::vector<std::string> pathsIn(const Node &Value, const Config &Into) {
  std::vector<std::string> Paths;
  for (const Node &Item : itemsOf(Value))
    append_range(Paths, splitPaths(scalarOf(Item), path::parent_path(Into.Path)));
  if (Value.Tag() == "?" && Value.IsScalar() && !Paths.empty() && Paths.front().starts_with("-"))
    reject(Value,
           "expected a path, not '" + Value.Scalar() + "'; an entry of a list starts with '- '");
  return Paths;
}

void addPaths(std::vector<std::string> &Paths, const Node &Value, const Config &Into) {
  for (const std::string &Path : pathsIn(Value, Into))
    Paths.push_back(absolutePath(Path, path::parent_path(Into.Path)));
}

void readVersion(const Node &Value, Config &) {
  if (scalarOf(Value) != std::to_string(Config::Version))
    reject(Value, "this launchlint reads version " + Twine(Config::Version) + ", not '" +
                      Value.Scalar() + "'");
}

void readParts(const Node &Value, Config &Into) {
  for (const Node &Item : itemsOf(Value))
    forEachPair(Item, "hopper/: [sm_90a]", [&](const Node &Name, const Node &List) {
      std::string Key = scalarOf(Name), Targets = List.IsNull() ? "" : join(scalarsOf(List), ",");
      if (Targets.empty())
        reject(Name, "'" + Key + "' has no targets");
      std::vector<std::string> Patterns = splitPaths(Key, path::parent_path(Into.Path));
      if (Patterns.empty() || is_contained(Patterns, "/"))
        reject(Name, "expected a pattern such as hopper/, not '" + Key + "'");
      for (const std::string &Pattern : Patterns) {
        if (Pattern.starts_with('!'))
          reject(Name, "'!' works only in 'excludes'; give '" + Pattern.substr(1) +
                           "' its own targets in a later entry");
        Into.Parts.push_back({Pattern, Targets, lineOf(Name)});
      }
    });
}

void writeParts(YAML::Emitter &Out, ArrayRef<Config::PartTargets> Parts) {
  Out << YAML::Key << "targets-for" << YAML::Value << YAML::BeginSeq;
  for (const Config::PartTargets &Each : Parts)
    Out << std::map<std::string, std::string>{{Each.Pattern, Each.Targets}};
  Out << YAML::EndSeq;
}

void readChecks(const Node &Value, Config &Into) {
  for (const Node &Item : itemsOf(Value))
    if (Error Failure = selectChecks(scalarOf(Item), Into.Checks))
      reject(Item, toString(std::move(Failure)));
}

void readLevels(const Node &Map, Config &Into) {
  std::vector<std::string> Names;
  for (Level Severity : AllLevels)
    Names.push_back(levelName(Severity).str());
  forEachPair(Map, "launch-warp-multiple: error", [&](const Node &Key, const Node &Value) {
    if (Value.IsNull())
      reject(Key, "'" + Key.Scalar() + "' has no level; there are " + listed(Names));
    for (const CheckInfo *Check : checksOf(Key))
      Into.Levels[Check->Name] = AllLevels[choose(Value, "level", Names)];
  });
}

void readOptions(const Node &Map, Config &Into) {
  forEachPair(
      Map, "launch-perf-occupancy: {threshold: 25}", [&](const Node &Key, const Node &Pairs) {
        for (const CheckInfo *Check : checksOf(Key)) {
          std::vector<std::string> Names;
          for (const CheckOption &Option : Check->Options)
            Names.push_back(Option.Name.str());
          forEachPair(Pairs, "threshold: 25", [&](const Node &Name, const Node &Value) {
            double &Number = Into.Options[{Check->Name, Names[choose(Name, "option", Names)]}];
            if (!Value.IsScalar() || !to_float(Value.Scalar(), Number) || !std::isfinite(Number))
              reject(Name, "'" + Name.Scalar() + "' takes a number");
          });
        }
      });
}

void addMacro(const Node &At, const std::string &Flag, Config &Into) {
  static const Regex Form("^-[DU][A-Za-z_$][A-Za-z0-9_$]*([(][^)]*[)])?(=|$)");
  if (!Form.match(Flag))
    reject(At, "expected NAME or NAME=VALUE, not '" + Flag.substr(2) +
                   "'; put a value that holds a comma in quotes");
  Into.Flags.addMacro(Flag);
}

void readDefines(const Node &Value, Config &Into) {
  for (const Node &Item : itemsOf(Value)) {
    if (Item.IsMap()) {
      forEachPair(Item, "TILE: 16", [&](const Node &Name, const Node &Body) {
        std::string Flag = (Name.Scalar().starts_with("-D") ? "" : "-D") + Name.Scalar();
        addMacro(Name, Flag + (Body.IsNull() ? "" : "=" + scalarOf(Body)), Into);
      });
      continue;
    }
    TypedDefines Typed = splitDefines(scalarOf(Item));
    for (const std::string &Flag : Typed.Flags)
      addMacro(Item, Flag, Into);
    if (Typed.IsAmbiguous && Item.Tag() != "!")
      Into.Warnings.push_back(Into.Path + ":" + utostr(lineOf(Item)) + ": the comma in '" +
                              Item.Scalar() + "' is read as part of the value; write a list " +
                              "in brackets, or put the value in quotes");
  }
}

/// `c++17`, also as `17`, `C++17` or `-std=c++17`.
void readStandard(const Node &Value, Config &Into) {
  static const Regex Form(
      "^(--?std[= ])?(c[+][+]|gnu[+][+]|cxx|cpp)? ?(98|03|0x|1[147yz]|2[036abc])$");
  std::string Typed = StringRef(scalarOf(Value)).lower();
  SmallVector<StringRef> Parts;
  if (Typed.empty())
    return;
  if (!Form.match(Typed, &Parts))
    reject(Value, "expected a standard such as c++17, not '" + Value.Scalar() + "'");
  Into.Flags.Standard = (Parts[2] == "gnu++" ? "gnu++" : "c++") + Parts[3].str();
}

void readLink(const Node &Value, Config &Into) {
  if (!scalarOf(Value).empty() && !YAML::convert<bool>::decode(Value, Into.Links))
    reject(Value, "expected true or false, not '" + Value.Scalar() + "'");
}

void readBaseline(const Node &Value, Config &Into) {
  if (std::string Path = scalarOf(Value); !Path.empty()) {
    replace(Path, '\\', '/');
    Into.Baseline = absolutePath(Path, path::parent_path(Into.Path));
  }
}

struct LauncherColumn {
  const char *Name;
  int LauncherRow::*Position;
  bool IsRequired = false;
};

constexpr LauncherColumn LauncherColumns[] = {
    {"kernel", &LauncherRow::Kernel, true}, {"grid", &LauncherRow::Grid, true},
    {"block", &LauncherRow::Block, true},   {"shared", &LauncherRow::Shared},
    {"cluster", &LauncherRow::Cluster},     {"arguments", &LauncherRow::Arguments}};
constexpr const char *CooperativeKey = "cooperative";

LauncherRow launcherRowOf(const Node &Name, const Node &Pairs) {
  constexpr StringLiteral Example = "{kernel: 0, grid: 1, block: 2}";
  constexpr int LastPosition = 255;
  if (!Pairs.IsMap())
    reject(Name, "'" + Name.Scalar() + "' needs the positions of its arguments, as in " + Example);
  std::vector<std::string> Names;
  for (const LauncherColumn &Column : LauncherColumns)
    Names.emplace_back(Column.Name);
  Names.emplace_back(CooperativeKey);
  LauncherRow Row;
  forEachPair(Pairs, Example, [&](const Node &Key, const Node &Value) {
    size_t Which = choose(Key, "key", Names);
    if (Names[Which] == CooperativeKey) {
      if (!YAML::convert<bool>::decode(Value, Row.IsCooperative))
        reject(Key, "'" + Names[Which] + "' takes true or false");
      return;
    }
    int Position = 0;
    if (!Value.IsScalar() || !to_integer(scalarOf(Value), Position, 10) || Position < 0 ||
        Position > LastPosition)
      reject(Key, "'" + Names[Which] + "' takes the position of an argument, counted from 0");
    for (const LauncherColumn &Other : LauncherColumns)
      if (Row.*Other.Position == Position)
        reject(Key, "'" + Names[Which] + "' and '" + Other.Name + "' are both argument " +
                        Twine(Position));
    Row.*LauncherColumns[Which].Position = Position;
  });
  for (const LauncherColumn &Column : LauncherColumns) {
    if (Column.IsRequired && Row.*Column.Position == LauncherRow::None)
      reject(Name, "'" + Name.Scalar() + "' needs '" + Column.Name + "', as in " + Example);
    if (Row.Arguments != LauncherRow::None && Row.*Column.Position > Row.Arguments)
      reject(Name, "the kernel's arguments must come last, but '" + Twine(Column.Name) +
                       "' follows 'arguments'");
  }
  return Row;
}

void readLaunchers(const Node &Value, Config &Into) {
  static const Regex Form("^([A-Za-z_$][A-Za-z0-9_$]*::)*[A-Za-z_$][A-Za-z0-9_$]*$");
  for (const Node &Item : itemsOf(Value))
    forEachPair(Item, "house::enqueue: {kernel: 0, grid: 1, block: 2}",
                [&](const Node &Name, const Node &Pairs) {
                  std::string Typed = scalarOf(Name);
                  StringRef Plain = Typed;
                  Plain.consume_front("::");
                  if (!Form.match(Plain))
                    reject(Name,
                           "expected a name such as house::enqueue, without arguments, not '" +
                               Typed + "'");
                  if (!Into.Launchers.try_emplace(Plain.str(), launcherRowOf(Name, Pairs)).second)
                    reject(Name, "'" + Typed + "' is given twice");
                });
}

void writeLaunchers(YAML::Emitter &Out, const LauncherRows &Rows) {
  Out << YAML::Key << "launchers" << YAML::Value << YAML::BeginMap;
  for (const auto &[Name, Row] : Rows) {
    Out << YAML::Key << Name << YAML::Value << YAML::Flow << YAML::BeginMap;
    for (const LauncherColumn &Column : LauncherColumns)
      if (Row.*Column.Position != LauncherRow::None)
        Out << YAML::Key << Column.Name << YAML::Value << Row.*Column.Position;
    if (Row.IsCooperative)
      Out << YAML::Key << CooperativeKey << YAML::Value << true;
    Out << YAML::EndMap;
  }
  Out << YAML::EndMap;
}

/// Also as `100_000`, `100'000` or `1e5`.
int64_t countOf(const Node &Key, const Node &Value) {
  std::string Digits = Value.IsScalar() ? scalarOf(Value) : "";
  erase_if(Digits, [](char C) { return C == '_' || C == '\''; });
  if (int64_t Count = 0; to_integer(Digits, Count, StringRef(Digits).starts_with("0x") ? 0 : 10))
    return Count;
  double Real = 0;
  // A point may stand between thousands.
  if (!StringRef(Digits).contains_insensitive('e') || !to_float(Digits, Real) ||
      Real != std::trunc(Real) || !(std::abs(Real) < 0x1p63))
    reject(Key, "'" + Key.Scalar() + "' takes a whole number, such as 100000");
  return int64_t(Real);
}

constexpr StringLiteral RangeExample = "rows: {max: 100000}";

StatedInput rangeOf(StringRef Function, const Node &Name, const Node &Pairs) {
  StatedInput Range{Function.str(), scalarOf(Name)};
  if (!Pairs.IsMap() || Pairs.size() == 0)
    reject(Name, "'" + Range.Name + "' needs a range, as in '" + RangeExample + "'");
  for (const auto &Pair : Pairs)
    if (Pair.first.IsScalar() && Pair.second.IsNull() && all_of(Pair.first.Scalar(), isDigit))
      reject(Pair.first, "write the numbers of '" + Range.Name + "' without commas");
  forEachPair(Pairs, "max: 100000", [&](const Node &Key, const Node &Value) {
    std::optional<int64_t> &End = choose(Key, "key", {"min", "max"}) ? Range.Most : Range.Least;
    End = countOf(Key, Value);
  });
  if (Range.Least && Range.Most && *Range.Least > *Range.Most)
    reject(Name, "the 'min' of '" + Range.Name + "' is above its 'max'");
  return Range;
}

void readInputs(const Node &Value, Config &Into) {
  auto Add = [&](StringRef Function, const Node &Name, const Node &Pairs) {
    StatedInput Range = rangeOf(Function, Name, Pairs);
    if (any_of(Into.Inputs, [&](const StatedInput &Other) {
          return Other.Function == Range.Function && Other.Name == Range.Name;
        }))
      reject(Name, "'" + Range.Name + "' is given twice");
    Into.Inputs.push_back(std::move(Range));
  };
  for (const Node &Item : itemsOf(Value))
    forEachPair(Item, RangeExample, [&](const Node &Name, const Node &Pairs) {
      auto HoldsRange = [](const auto &Pair) { return Pair.second.IsMap(); };
      if (!Pairs.IsMap() || std::none_of(Pairs.begin(), Pairs.end(), HoldsRange))
        return Add("", Name, Pairs);
      std::string Function = scalarOf(Name);
      if (StringRef(Function).contains("::") || StringRef(Function).contains('('))
        reject(Name, "expected a function's name without its scope or parameters, not '" +
                         Function + "'");
      forEachPair(Pairs, RangeExample,
                  [&](const Node &Input, const Node &Range) { Add(Function, Input, Range); });
    });
}

void writeInputs(YAML::Emitter &Out, ArrayRef<StatedInput> Inputs) {
  // As a list, since a function and an input may have the same name.
  Out << YAML::Key << "inputs" << YAML::Value << YAML::BeginSeq;
  for (const StatedInput &Range : Inputs) {
    std::map<std::string, std::map<std::string, int64_t>> Named;
    if (Range.Least)
      Named[Range.Name]["min"] = *Range.Least;
    if (Range.Most)
      Named[Range.Name]["max"] = *Range.Most;
    if (Range.Function.empty())
      Out << YAML::Flow << Named;
    else
      Out << YAML::Flow << YAML::BeginMap << YAML::Key << Range.Function << YAML::Value << Named
          << YAML::EndMap;
  }
  Out << YAML::EndSeq;
}

struct ConfigKey {
  const char *Name;
  void (*Read)(const Node &, Config &);
};

constexpr ConfigKey Keys[] = {
    {"version", readVersion},
    {"targets",
     [](const Node &Value, Config &Into) {
       Into.Targets = join(scalarsOf(Value), ",");
       Into.TargetsLine = lineOf(Value);
     }},
    {"gpu",
     [](const Node &Value, Config &Into) {
       Into.Gpu = join(scalarsOf(Value), ",");
       Into.GpuLine = lineOf(Value);
     }},
    {"targets-for", readParts},
    {"checks", readChecks},
    {"levels", readLevels},
    {"options", readOptions},
    {"includes", [](const Node &V, Config &Into) { addPaths(Into.Flags.IncludeFolders, V, Into); }},
    {"defines", readDefines},
    {"std", readStandard},
    {"excludes",
     [](const Node &V, Config &Into) { append_range(Into.Excludes, pathsIn(V, Into)); }},
    {"arch-db", [](const Node &V, Config &Into) { addPaths(Into.ArchFiles, V, Into); }},
    {"baseline", readBaseline},
    {"link", readLink},
    {"launchers", readLaunchers},
    {"inputs", readInputs},
};

/// `Given` holds the keys of the documents before it.
void readDocument(const Node &Root, std::set<std::string> &Given, Config &Into) {
  if (Root.IsNull())
    return;
  // A newer file's keys are not misspellings.
  if (Root.IsMap() && Root["version"])
    readVersion(Root["version"], Into);
  std::vector<std::string> Names;
  for (const ConfigKey &Key : Keys)
    Names.push_back(Key.Name);
  forEachPair(Root, "targets: [sm_80, sm_90]", [&](const Node &Name, const Node &Value) {
    const ConfigKey &Key = Keys[choose(Name, "key", Names)];
    if (!Given.insert(Key.Name).second && Key.Read != readVersion)
      reject(Name, "'" + Name.Scalar() + "' is given twice");
    if (!Value.IsNull())
      Key.Read(Value, Into);
  });
}

} // namespace

Expected<Config> parseConfig(StringRef Yaml, StringRef Path) {
  Config Result{.Path = Path.str(), .Checks = defaultChecks()};
  std::string Text = withLineFeeds(Yaml);
  if (Error Failure = checkYaml(Text, Path))
    return Failure;
  try {
    // A `---`, or a line that is indented less than the first, starts another document.
    std::set<std::string> Given;
    for (const Node &Root : YAML::LoadAll(Text))
      readDocument(Root, Given, Result);
  } catch (const YAML::Exception &Mistake) {
    return createStringError(Path + ":" + Twine(std::max(Mistake.mark.line, 0) + 1) + ": " +
                             Mistake.msg + yamlSlip(Text));
  }
  return Result;
}

void writeConfig(raw_ostream &OS, const Config &Settings) {
  YAML::Emitter Out;
  Out.SetDoublePrecision(12);
  auto Write = [&](const char *Key, const auto &Value) {
    if (Value.empty())
      return;
    Out << YAML::Key << Key << YAML::Value << Value;
  };
  std::vector<std::string> Checks = {"-*"}, Defines;
  append_range(Checks, Settings.Checks);
  for (StringRef Macro : Settings.Flags.MacroFlags) {
    StringRef Name = Macro.drop_front(2).split('=').first;
    erase_if(Defines, [&](StringRef Earlier) { return Earlier.split('=').first == Name; });
    if (Macro.consume_front("-D"))
      Defines.push_back(Macro.str());
  }
  std::map<std::string, std::string> Levels;
  for (const auto &[Check, Severity] : Settings.Levels)
    Levels[Check] = levelName(Severity);
  std::map<std::string, std::map<std::string, double>> Options;
  for (const CheckInfo &Check : allChecks())
    for (const CheckOption &Option : Check.Options)
      Options[Check.Name][Option.Name.str()] = Option.Default;
  for (const auto &[Key, Value] : Settings.Options)
    Options[Key.first][Key.second] = Value;

  Out << YAML::BeginMap << YAML::Key << "version" << YAML::Value << Config::Version;
  Write("targets", Settings.Targets);
  Write("gpu", Settings.Gpu);
  if (!Settings.Parts.empty())
    writeParts(Out, Settings.Parts);
  Write("checks", Checks);
  Write("levels", Levels);
  Write("options", Options);
  Write("includes", Settings.Flags.IncludeFolders);
  Write("defines", Defines);
  Write("std", Settings.Flags.Standard);
  Write("excludes", Settings.Excludes);
  Write("arch-db", Settings.ArchFiles);
  Write("baseline", Settings.Baseline);
  if (!Settings.Links)
    Out << YAML::Key << "link" << YAML::Value << false;
  if (!Settings.Launchers.empty())
    writeLaunchers(Out, Settings.Launchers);
  if (!Settings.Inputs.empty())
    writeInputs(Out, Settings.Inputs);
  Out << YAML::EndMap;
  OS << Out.c_str() << '\n';
}

} // namespace launchlint
