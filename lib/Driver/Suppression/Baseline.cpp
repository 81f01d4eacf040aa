#include "Driver/Suppression/Baseline.h"
#include "Output/Display.h"
#include "Output/Findings.h"
#include "Output/Fingerprint.h"
#include "Support/Files.h"
#include "Support/Json.h"
#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <map>
#include <set>

using namespace llvm;
namespace path = llvm::sys::path;

namespace launchlint {

Baseline::Baseline(StringRef Path) : Folder(realPath(path::parent_path(Path))) {}

// A name has to be the same in every clone, and from every working folder.
StringRef Baseline::rootFor(StringRef Path, const Sources &Files) const {
  if (StringRef Own = checkoutOf(Folder); isWithin(Path, Own))
    return Own;
  if (StringRef Other = checkoutOf(Path); !Other.empty())
    return Other;
  return isWithin(Path, Folder) ? Folder : Files.repositoryRoot();
}

Baseline::Entry Baseline::entryFor(const Finding &Found, Sources &Files) const {
  StringRef File = Found.Where.File, Root = rootFor(File, Files);
  std::string Name = validUtf8(isWithin(File, Root) ? pathFrom(Root, File) : File);
  std::set<std::string> Targets(Found.Targets.begin(), Found.Targets.end());
  Finding AtCall{.Where = Found.Supplier};
  return {Name,
          Found.Check,
          fingerprint(Found, Name, Files),
          validUtf8(Found.Kernel),
          validUtf8(Found.Message),
          Found.Severity,
          {Targets.begin(), Targets.end()},
          Found.Supplier ? fingerprint(AtCall, "", Files) : ""};
}

Baseline Baseline::of(ArrayRef<Finding> Findings, StringRef Path, Sources &Files) {
  Baseline Accepted(Path);
  for (const Finding &Found : Findings)
    Accepted.Entries.push_back(Accepted.entryFor(Found, Files));
  // Not by line, so that moving code does not change the file.
  sort(Accepted.Entries);
  return Accepted;
}

std::string Baseline::toText() const {
  std::string Text;
  raw_string_ostream OS(Text);
  json::OStream Json(OS, /*IndentSize=*/2);
  Json.object([&] {
    Json.attribute("version", Version);
    Json.attributeArray("findings", [&] {
      for (const Entry &Known : Entries)
        Json.object([&] {
          Json.attribute("file", Known.File);
          Json.attribute("check", Known.Check);
          Json.attribute("level", levelName(Known.Severity));
          Json.attribute("kernel", Known.Kernel);
          Json.attribute("message", Known.Message);
          Json.attribute("targets", Known.Targets);
          Json.attribute("fingerprint", Known.Fingerprint);
          Json.attribute("call", Known.Call);
        });
    });
  });
  return Text + "\n";
}

Expected<Baseline> Baseline::parse(StringRef Json, StringRef Path) {
  Expected<json::Value> Root = parseJson(Json);
  if (!Root)
    return errorAt(Path, Root.takeError());
  const json::Object *Top = Root->getAsObject();
  std::optional<int64_t> Written = Top ? Top->getInteger("version") : std::nullopt;
  if (Written && Written != Version)
    return createStringError(Path + ": this launchlint reads baselines of version " +
                             Twine(Version) + ", not " + Twine(*Written));
  if (!Written || !Top->getArray("findings"))
    return createStringError(Path + ": not a baseline; --write-baseline makes one");

  Baseline Accepted(Path);
  for (const json::Value &Item : *Top->getArray("findings")) {
    Entry &Known = Accepted.Entries.emplace_back();
    std::string Severity;
    json::Path::Root Place("finding");
    json::ObjectMapper Fields(Item, Place);
    if (!Fields || !Fields.map("file", Known.File) || !Fields.map("check", Known.Check) ||
        !Fields.map("fingerprint", Known.Fingerprint) || !Fields.mapOptional("level", Severity) ||
        !Fields.mapOptional("kernel", Known.Kernel) ||
        !Fields.mapOptional("message", Known.Message) ||
        !Fields.mapOptional("targets", Known.Targets) || !Fields.map("call", Known.Call))
      return errorAt(Path + ": finding " + Twine(Accepted.Entries.size()), Place.getError());
    sort(Known.Targets);
    for (Level Lower : {Level::Remark, Level::Warning})
      if (Severity == levelName(Lower))
        Known.Severity = Lower;
  }
  return Accepted;
}

bool Baseline::mayReplace(StringRef Text) {
  std::optional<json::Value> Root = expectedToOptional(parseJson(Text));
  // One that a merge has damaged is still a baseline.
  if (!Root)
    return Text.trim().empty() || (Text.contains("\n<<<<<<< ") && Text.contains("\"findings\"") &&
                                   Text.contains("\"fingerprint\""));
  // The output of --format=json has a version and findings too, among other members.
  return !errorToBool(parse(Text, "/").takeError()) && Root->getAsObject()->size() == 2;
}

/// Pairs findings with entries, the closest likenesses first.
class Baseline::Matcher {
public:
  Matcher(const Baseline &Accepted, std::vector<Finding> &Findings, Sources &Files)
      : Accepted(Accepted), Findings(Findings), Files(Files) {}

  std::vector<const Entry *> run(const Leeway &Allowed);

private:
  using Likeness = function_ref<bool(const Entry &Known, const Entry &Now, const Finding &)>;

  void pair(std::string Entry::*Shared, Likeness IsLike, bool Hides = true);
  void pairAsTwins(Likeness IsLike);
  bool isHiddenWithPlace(const Finding &Found) const;
  bool hasMoved(const Entry &Known, const Entry &Now, const Finding &Found, const Leeway &Allowed);

  const Baseline &Accepted;
  std::vector<Finding> &Findings;
  Sources &Files;
  std::set<const Entry *> Spent;
  /// The entries without a call that have hidden a finding, by its place and check.
  std::map<std::pair<Location, std::string>, const Entry *> ForPlace;
};

static bool covers(const Baseline::Entry &Known, const Baseline::Entry &Now) {
  return Known.Severity >= Now.Severity &&
         (Known.Targets.empty() || std::ranges::includes(Known.Targets, Now.Targets));
}

bool Baseline::Matcher::isHiddenWithPlace(const Finding &Found) const {
  auto Known = ForPlace.find({Found.Where, Found.Check});
  return Known != ForPlace.end() && covers(*Known->second, Accepted.entryFor(Found, Files));
}

/// Spends an entry on each finding that is like it, and has that member in common with it.
void Baseline::Matcher::pair(std::string Entry::*Shared, Likeness IsLike, bool Hides) {
  std::multimap<StringRef, const Entry *> Unspent;
  for (const Entry &Known : Accepted.Entries)
    if (!Spent.contains(&Known))
      Unspent.emplace(Known.*Shared, &Known);
  erase_if(Findings, [&](const Finding &Found) {
    Entry Now = Accepted.entryFor(Found, Files);
    if (isHiddenWithPlace(Found))
      return true;
    auto [Begin, End] = Unspent.equal_range(Now.*Shared);
    auto Match = std::find_if(Begin, End, [&](const auto &Known) {
      return Known.second->Check == Now.Check && (!Hides || covers(*Known.second, Now)) &&
             IsLike(*Known.second, Now, Found);
    });
    if (Match == End)
      return false;
    Spent.insert(Match->second);
    if (!Match->second->Call)
      ForPlace.try_emplace({Found.Where, Found.Check}, Match->second);
    Unspent.erase(Match);
    return Hides;
  });
}

/// An entry of an `unchecked-*` check also hides what a default check says of the same failure.
void Baseline::Matcher::pairAsTwins(Likeness IsLike) {
  auto SwapNames = [&] {
    for (Finding &Found : Findings)
      if (!Found.Twin.empty())
        std::swap(Found.Check, Found.Twin);
  };
  SwapNames();
  pair(&Entry::Fingerprint, IsLike);
  SwapNames();
}

bool Baseline::Matcher::hasMoved(const Entry &Known, const Entry &Now, const Finding &Found,
                                 const Leeway &Allowed) {
  if (Known.File == Now.File || fingerprint(Found, Known.File, Files) != Known.Fingerprint)
    return false;
  std::string From = absolutePath(Known.File, Accepted.rootFor(Found.Where.File, Files));
  if (Allowed.CameFrom)
    return Allowed.CameFrom(From, Found);
  // A file that has entries of its own was there before.
  return !sys::fs::exists(From) &&
         none_of(Accepted.Entries, [&](const Entry &Other) { return Other.File == Now.File; });
}

std::vector<const Baseline::Entry *> Baseline::Matcher::run(const Leeway &Allowed) {
  auto ReadsAlike = [](const Entry &Known, const Entry &Now, const Finding &) {
    return Known.Message == Now.Message && Known.Kernel == Now.Kernel;
  };
  auto Always = [](const Entry &, const Entry &, const Finding &) { return true; };
  auto HasMoved = [&](const Entry &Known, const Entry &Now, const Finding &Found) {
    return hasMoved(Known, Now, Found, Allowed);
  };
  // Where equal lines have several findings, those that read as they did are the old ones.
  pair(&Entry::Fingerprint, [&](const Entry &Known, const Entry &Now, const Finding &Found) {
    return Known.Call == Now.Call && ReadsAlike(Known, Now, Found);
  });
  pair(&Entry::Fingerprint, ReadsAlike);
  pair(&Entry::Fingerprint, Always);
  pairAsTwins(Always);
  pair(&Entry::Kernel, HasMoved);
  if (Allowed.EditedLines)
    pair(&Entry::File, ReadsAlike);
  // An entry whose finding has become worse is not left over.
  pair(&Entry::Fingerprint, Always, /*Hides=*/false);
  pair(&Entry::Kernel, HasMoved, /*Hides=*/false);

  std::vector<const Entry *> Unmatched;
  for (const Entry &Known : Accepted.Entries)
    if (!Spent.contains(&Known))
      Unmatched.push_back(&Known);
  return Unmatched;
}

std::vector<const Baseline::Entry *>
Baseline::removeKnown(std::vector<Finding> &Findings, Sources &Files, const Leeway &Allowed) const {
  return Matcher(*this, Findings, Files).run(Allowed);
}

} // namespace launchlint
