// SARIF 2.1.0, with every property that GitHub's code scanning asks for.

#include "Output/Display.h"
#include "Output/Fingerprint.h"
#include "Output/Formats.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include <map>

using namespace llvm;
using json::Array;
using json::Object;

namespace launchlint {
namespace {

constexpr StringRef RootId = "%SRCROOT%";

StringRef sarifLevel(Level Severity) {
  return Severity == Level::Remark ? "note" : levelName(Severity);
}

Object text(StringRef Text) { return Object{{"text", validUtf8(Text)}}; }

/// In a message, `{0}` would be a placeholder and `[a](1)` a link.
Object message(StringRef Text) {
  std::string Escaped;
  for (auto [At, C] : enumerate(Text)) {
    if (C == '{' || C == '}')
      Escaped += C;
    else if (Text.substr(At).starts_with("]("))
      Escaped += '\\';
    Escaped += C;
  }
  return text(Escaped);
}

std::string uriOf(StringRef Path) {
  std::string Uri = Path.starts_with("/") ? "file://" : "";
  for (char C : Path)
    if (isAlnum(C) || StringRef("/-._~").contains(C))
      Uri += C;
    else
      Uri += "%" + toHex(StringRef(&C, 1));
  return Uri;
}

Object artifactOf(StringRef File, const Sources &Files) {
  std::string Path = Files.repositoryPath(File);
  Object Artifact{{"uri", uriOf(Path)}};
  if (!StringRef(Path).starts_with("/"))
    Artifact["uriBaseId"] = RootId;
  return Artifact;
}

Object regionOf(const Location &Where, Sources &Files) {
  auto [Begin, End] = characterColumns(Where, Files);
  unsigned Line = std::max(Where.Line, 1U);
  return Object{{"startLine", Line}, {"startColumn", Begin}, {"endLine", Line}, {"endColumn", End}};
}

Object locationOf(Location Where, Sources &Files) {
  // An empty region would be an insertion point, which viewers do not show.
  Where.Length = std::max(Where.Length, 1U);
  return Object{{"physicalLocation", Object{{"artifactLocation", artifactOf(Where.File, Files)},
                                            {"region", regionOf(Where, Files)}}}};
}

/// Viewers show the help in the user's repository, where the manual's other pages are not.
std::string withoutRelativeLinks(std::string Markdown) {
  static const Regex Link(R"(\[([^][]*)\]\([^ ():]*(\.md|#|\.\./)[^ ():]*\))");
  while (Link.match(Markdown))
    Markdown = Link.sub(R"(\1)", Markdown);
  return Markdown;
}

json::Value ruleOf(const Rule &Check) {
  std::string Help = withoutRelativeLinks(Check.Help.empty() ? Check.Summary : Check.Help);
  bool IsAboutSpeed = StringRef(Check.Name).starts_with("launch-perf-");
  // GitHub takes descriptions of up to 1024 characters.
  StringRef Description = StringRef(Check.Summary).take_front(1024);
  StringRef Sentence = Description.take_front(std::min(Description.find(". "), size_t(1023)) + 1);
  return Object{
      {"id", Check.Name},
      {"shortDescription", text(Sentence)},
      {"fullDescription", text(Description)},
      {"help", Object{{"text", validUtf8(Help)}, {"markdown", validUtf8(Help)}}},
      {"defaultConfiguration",
       Object{{"level", sarifLevel(Check.Severity)}, {"enabled", Check.OnByDefault}}},
      {"properties", Object{{"tags", Array{IsAboutSpeed ? "performance" : "correctness"}}}}};
}

Object fixOf(ArrayRef<Edit> Edits, Sources &Files) {
  std::map<std::string, Array> ByFile;
  for (const Edit &Change : Edits)
    ByFile[Change.Where.File].push_back(Object{{"deletedRegion", regionOf(Change.Where, Files)},
                                               {"insertedContent", text(Change.Text)}});
  Array Changes;
  for (auto &[File, Replacements] : ByFile)
    Changes.push_back(Object{{"artifactLocation", artifactOf(File, Files)},
                             {"replacements", std::move(Replacements)}});
  return Object{{"artifactChanges", std::move(Changes)}};
}

Object resultOf(const Finding &Found, StringRef Fingerprint, ArrayRef<Rule> Rules, Sources &Files) {
  Object Result{{"ruleId", Found.Check},
                {"level", sarifLevel(Found.Severity)},
                {"message", message(Found.Message)},
                {"locations", Array{locationOf(Found.Where, Files)}},
                {"partialFingerprints", Object{{"primaryLocationLineHash", Fingerprint}}},
                {"properties", Object{{"targets", Found.Targets}}}};
  const Rule *Check = find_if(Rules, [&](const Rule &Known) { return Known.Name == Found.Check; });
  if (Check != Rules.end())
    Result["ruleIndex"] = Check - Rules.begin();

  Array Related;
  for (const Note &Extra : Found.Notes) {
    Object Place = locationOf(placeOf(Extra, Found), Files);
    Place["id"] = Related.size() + 1;
    Place["message"] = message(Extra.Message);
    Related.push_back(std::move(Place));
  }
  if (!Related.empty())
    Result["relatedLocations"] = std::move(Related);
  if (!Found.Fix.empty())
    Result["fixes"] = Array{fixOf(Found.Fix, Files)};
  return Result;
}

Object invocationOf(const Results &Outcome) {
  Array Notifications, Overrides;
  for (const std::string &Failure : Outcome.Failures)
    Notifications.push_back(Object{{"level", "error"}, {"message", message(Failure)}});
  // Without an override, a result of an opt-in check comes from a rule that the log says is off.
  for (const Rule &Check : Outcome.Rules)
    if (!Check.OnByDefault &&
        any_of(Outcome.Findings, [&](const Finding &Found) { return Found.Check == Check.Name; }))
      Overrides.push_back(Object{
          {"descriptor", Object{{"id", Check.Name}, {"index", &Check - Outcome.Rules.data()}}},
          {"configuration", Object{{"enabled", true}}}});
  return Object{{"executionSuccessful", Outcome.Failures.empty()},
                {"toolExecutionNotifications", std::move(Notifications)},
                {"ruleConfigurationOverrides", std::move(Overrides)}};
}

} // namespace

void writeSarif(raw_ostream &OS, const Results &Outcome, Sources &Files) {
  std::vector<std::string> Fingerprints = uniqueFingerprints(Outcome.Findings, Files);
  Array Found;
  for (size_t I = 0; I < Fingerprints.size(); ++I)
    Found.push_back(resultOf(Outcome.Findings[I], Fingerprints[I], Outcome.Rules, Files));

  Object Driver{{"name", "launchlint"},
                {"version", Outcome.ToolVersion},
                {"rules", Array(map_range(Outcome.Rules, ruleOf))}};
  std::string Root = uriOf(StringRef(Files.repositoryRoot()).rtrim('/').str() + "/");
  Object Run{{"tool", Object{{"driver", std::move(Driver)}}},
             {"originalUriBaseIds", Object{{RootId, Object{{"uri", Root}}}}},
             {"columnKind", "unicodeCodePoints"},
             {"invocations", Array{invocationOf(Outcome)}},
             {"results", std::move(Found)}};
  json::OStream(OS, 2).value(Object{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                                    {"version", "2.1.0"},
                                    {"runs", Array{std::move(Run)}}});
  OS << '\n';
}

} // namespace launchlint
