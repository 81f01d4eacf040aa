#include "Driver/Linking/JobLinks.h"
#include "Link/ReadDigest.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace launchlint {

JobLinks::JobLinks(Neighbours &Project, const Job &Work, std::optional<std::string> Switch)
    : Project(Project), Request(Work.Request), Own(realPath(Request.File)),
      Switch(std::move(Switch)) {}

NameAnswer JobLinks::ask(const NameQuestion &Question) {
  return Asked[Question] = Project.ask(Question, Request, Own);
}

std::optional<ir::NameUsage> JobLinks::usageIn(StringRef File, StringRef Name, size_t MostFiles) {
  if (Used.size() >= MostFiles && !Used.contains(File.str())) {
    WasCut |= MostFiles > MostForTests;
    return std::nullopt;
  }
  auto [Known, IsNew] = Used.try_emplace(File.str());
  auto &[Names, Read, Module] = Known->second;
  if (IsNew) {
    Read = Project.load(File, Request, neededSwitch(), /*MayParse=*/true);
    Module = Read->open();
  }
  if (KeepsSwitch && isRival(Known->second))
    return std::nullopt;
  Names.insert(Name.str());
  return Module ? std::optional(*Module->Usages[Name]) : std::nullopt;
}

void JobLinks::expectCaller(StringRef File, StringRef Name) {
  if (Switch || File == Own)
    return;
  const GpuSwitches &Found = Project.load(File, Request, "", /*MayParse=*/true)->Switches;
  if (binary_search(Found.LeftOut, Name) && Found.lacksOnly(Found.Tested.front()))
    Switch = Found.Tested.front();
}

bool JobLinks::hasMissedSwitch(const Opened &Use) const {
  return !Use.Read->HasAddedSwitch && Use.Read->Switches.lacksOnly(neededSwitch());
}

bool JobLinks::hasMissedSwitch() const {
  return any_of(make_second_range(Used), [&](const Opened &Use) { return hasMissedSwitch(Use); });
}

bool JobLinks::isRival(const Opened &Use) const {
  return !hasMissedSwitch(Use) &&
         !Use.Read->Switches.fits(neededSwitch(), Use.Read->HasAddedSwitch);
}

bool JobLinks::hasRivalSwitch() const {
  return !KeepsSwitch &&
         any_of(make_second_range(Used), [&](const Opened &Use) { return isRival(Use); });
}

bool JobLinks::dropLacking() {
  bool Drops = false;
  for (const Opened &Use : make_second_range(Used))
    if (Use.Module && Use.Module->WasLacking) {
      Use.Read->Failure = "it holds code that cannot be followed from another file";
      Drops = true;
    }
  return Drops;
}

static bool pointsElsewhere(const JobResult &Result) {
  StringSet<> Own;
  for (StringRef File : Result.Parsed.FilesRead)
    Own.insert(absolutePath(File, "/"));
  auto IsElsewhere = [&](const auto &Each) { return Each.Where && !Own.contains(Each.Where.File); };
  return any_of(Result.Sites, IsElsewhere) || any_of(Result.Findings, [&](const Finding &Found) {
           return IsElsewhere(Found) || any_of(Found.Notes, IsElsewhere);
         });
}

void JobLinks::recordIn(JobResult &Result) {
  LinkRecord &Links = Result.Links = {.Asked = {Asked.begin(), Asked.end()},
                                      .Switch = neededSwitch(),
                                      .WithPlaces = !Used.empty() && pointsElsewhere(Result),
                                      .WasCut = WasCut};
  for (const auto &[File, Each] : Used) {
    const auto &[Names, Read, Module] = Each;
    if (const std::string &Cause = Read->Failure; !Module) {
      Links.Failures.push_back(Cause.starts_with(File) ? Cause : File + ": " + Cause);
      continue;
    }
    NeighbourUse &Use =
        Links.Used.emplace_back(NeighbourUse{File, {Names.begin(), Names.end()}, Read->Digest});
    Use.WantedMacro = Read->WantedMacro;
    Use.SwitchDigest = Read->SwitchDigest;
    Use.Read = partsReadOf(*Module, Use.Names, Links.WithPlaces);
    if (Read->HasParseErrors)
      Links.Broken.push_back(File);
  }
}

bool stillHolds(LinkRecord &Links, Neighbours &Project, const Job &Work, bool MayParse) {
  std::string Own = Links.Asked.empty() ? "" : realPath(Work.Request.File);
  for (const auto &[Question, Answer] : Links.Asked)
    if (Project.ask(Question, Work.Request, Own) != Answer)
      return false;
  for (LinkRecord &Each : Links.Abandoned)
    if (!stillHolds(Each, Project, Work, MayParse))
      return false;
  return all_of(Links.Used, [&](NeighbourUse &Use) {
    Neighbours::Loaded *Now = Project.load(Use.File, Work.Request, Links.Switch, MayParse);
    if (!Now || Now->SwitchDigest != Use.SwitchDigest)
      return false;
    if (Now->Digest == Use.Digest)
      return true;
    std::unique_ptr<ir::Module> Module = MayParse ? Now->open() : nullptr;
    if (!Module || Now->WantedMacro != Use.WantedMacro ||
        Now->HasParseErrors != is_contained(Links.Broken, Use.File))
      return false;
    Use.Digest = Now->Digest;
    return hasSameParts(*Module, Use.Names, Links.WithPlaces, Use.Read);
  });
}

} // namespace launchlint
