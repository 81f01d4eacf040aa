#include "Driver/Linking/JobLinks.h"
#include "Link/Export.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace launchlint {

JobLinks::JobLinks(Neighbours &Project, const Job &Work)
    : Project(Project), Own(realPath(Work.Request.File)), Root(Work.Request.ProjectRoot) {}

NameAnswer JobLinks::ask(const NameQuestion &Question) {
  return Asked[Question] = Project.programsIn(Root).ask(Question);
}

std::optional<ir::NameUsage> JobLinks::usageIn(StringRef File, StringRef Name, size_t MostFiles) {
  if (Used.size() >= MostFiles && !Used.contains(File.str())) {
    WasCut |= MostFiles > MostForTests;
    return std::nullopt;
  }
  Used[File.str()].insert(Name.str());
  const ir::Module *Module = Project.load(File, Root, /*MayParse=*/true)->module();
  return Module ? std::optional(Module->Usages[Name]) : std::nullopt;
}

bool JobLinks::dropLacking() {
  return count_if(make_first_range(Used), [&](StringRef File) {
           return Project.load(File, Root, /*MayParse=*/true)->dropIfLacking();
         }) > 0;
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
                                      .WithPlaces = !Used.empty() && pointsElsewhere(Result),
                                      .WasCut = WasCut};
  for (const auto &[File, Names] : Used) {
    Neighbours::Loaded &Read = *Project.load(File, Root, /*MayParse=*/true);
    if (!Read.module()) {
      Links.Failures.push_back(
          StringRef(Read.Failure).starts_with(File) ? Read.Failure : File + ": " + Read.Failure);
      continue;
    }
    NeighbourUse &Use =
        Links.Used.emplace_back(NeighbourUse{File, {Names.begin(), Names.end()}, Read.Digest});
    Use.Reached = digestOfNames(*Read.module(), Use.Names, Links.WithPlaces);
    if (Read.HasParseErrors)
      Links.Broken.push_back(File);
  }
}

bool stillHolds(LinkRecord &Links, Neighbours &Project, const Job &Work, bool MayParse) {
  StringRef Root = Work.Request.ProjectRoot;
  for (const auto &[Question, Answer] : Links.Asked)
    if (Project.programsIn(Root).ask(Question) != Answer)
      return false;
  return all_of(Links.Used, [&](NeighbourUse &Use) {
    Neighbours::Loaded *Now = Project.load(Use.File, Root, MayParse);
    if (Now && Now->Digest == Use.Digest)
      return true;
    if (!MayParse || !Now->module() || Now->HasParseErrors != is_contained(Links.Broken, Use.File))
      return false;
    Use.Digest = Now->Digest;
    return digestOfNames(*Now->module(), Use.Names, Links.WithPlaces) == Use.Reached;
  });
}

} // namespace launchlint
