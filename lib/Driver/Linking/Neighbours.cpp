#include "Driver/Linking/Neighbours.h"
#include "IR/Forms.h"
#include "Support/Paths.h"
#include "Support/Stamps.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace launchlint {

Neighbours::Loaded::Loaded(JobResult Exported) : Failure(std::move(Exported.Failure)) {
  if (!Exported.Passes.empty())
    Bytes = std::move(Exported.Passes.front());
  HasParseErrors = Exported.Parsed.HasErrors;
  Digest = digestOf(Bytes) + (HasParseErrors ? "!" : "");
}

std::unique_ptr<ir::Module> Neighbours::Loaded::open() {
  std::unique_ptr<ir::Module> Opened;
  if (Failure.empty())
    Failure = toString(ir::decodeOnDemand(Bytes).moveInto(Opened));
  return Opened;
}

Neighbours::Neighbours(Planner &Plans, Overlays Given, const CacheFolder *Cache, Exporter Export)
    : Plans(Plans), Given(std::move(Given)), Export(std::move(Export)), Kept(Cache),
      Names(Kept, this->Given) {}

Programs &Neighbours::programsIn(StringRef Root) {
  auto IsBuilt = [this, Answers = StringMap<bool>()](StringRef File) mutable {
    SaveAndRestore Quiet(Plans.builds().IsQuiet, true);
    auto [Known, IsNew] = Answers.try_emplace(File);
    return IsNew ? Known->second = Plans.builds().compiles(File) : Known->second;
  };
  if (auto Known = ByRoot.find(Root); Known != ByRoot.end())
    return Known->second;
  std::string Real = realPath(Root);
  Kept.addProject(Real);
  return ByRoot.try_emplace(Root, Names, Real, IsBuilt).first->second;
}

Expected<Job> Neighbours::jobFor(StringRef File, StringRef Root) {
  // What is wrong with a file's flags is said when it is linted.
  SaveAndRestore Unwarned(Plans.Warnings);
  SaveAndRestore Quiet(Plans.builds().IsQuiet, true);
  Expected<std::vector<Job>> Jobs =
      Plans.plan({.File = File.str(), .Folder = realPath(Root), .Overlays = &Given});
  if (!Jobs)
    return Jobs.takeError();
  Jobs->front().Request.IsNeighbour = true;
  Jobs->front().Wants = {};
  return std::move(Jobs->front());
}

Neighbours::Loaded *Neighbours::load(StringRef File, StringRef Root, bool MayParse) {
  if (auto Known = Files.find(File); Known != Files.end())
    return &Known->second;
  Expected<Job> Work = jobFor(File, Root);
  std::optional<JobResult> Exported =
      Work ? Export(*Work, File, Root, MayParse) : JobResult{.Failure = toString(Work.takeError())};
  return Exported ? &Files.try_emplace(File, std::move(*Exported)).first->second : nullptr;
}

} // namespace launchlint
