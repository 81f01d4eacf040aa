#include "Driver/Linking/Neighbours.h"
#include "Cache/NameCache.h"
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

const ir::Module *Neighbours::Loaded::module() {
  if (!Decoded && Failure.empty())
    Failure = toString(ir::decode(std::exchange(Bytes, "")).moveInto(Decoded));
  return Failure.empty() ? Decoded.get() : nullptr;
}

bool Neighbours::Loaded::dropIfLacking() {
  if (!Failure.empty() || !Decoded || !Decoded->WasLacking)
    return false;
  Failure = "it holds code that cannot be followed from another file";
  return true;
}

Neighbours::Neighbours(Planner &Plans, Overlays Given, const CacheFolder *Cache, Exporter Export)
    : Plans(Plans), Given(std::move(Given)), Export(std::move(Export)),
      Names([Cache](ArrayRef<std::string> Paths) { return namesIn(Paths, Cache); }, this->Given) {}

Programs &Neighbours::programsIn(StringRef Root) {
  auto IsBuilt = [this, Answers = StringMap<bool>()](StringRef File) mutable {
    SaveAndRestore Quiet(Plans.builds().IsQuiet, true);
    auto [Known, IsNew] = Answers.try_emplace(File);
    return IsNew ? Known->second = Plans.builds().compiles(File) : Known->second;
  };
  if (auto Known = ByRoot.find(Root); Known != ByRoot.end())
    return Known->second;
  return ByRoot.try_emplace(Root, Names, realPath(Root), IsBuilt).first->second;
}

Neighbours::Loaded *Neighbours::load(StringRef File, StringRef Root, bool MayParse) {
  if (auto Known = Files.find(File); Known != Files.end())
    return &Known->second;
  // What is wrong with a file's flags is said when it is linted.
  SaveAndRestore Unwarned(Plans.Warnings);
  SaveAndRestore Quiet(Plans.builds().IsQuiet, true);
  Expected<std::vector<Job>> Jobs =
      Plans.plan({.File = File.str(), .Folder = realPath(Root), .Overlays = &Given});
  std::optional<JobResult> Exported;
  if (Jobs) {
    Jobs->front().Request.IsNeighbour = true;
    Jobs->front().Wants = {};
    Exported = Export(Jobs->front(), MayParse);
  } else {
    Exported = {.Failure = toString(Jobs.takeError())};
  }
  return Exported ? &Files.try_emplace(File, std::move(*Exported)).first->second : nullptr;
}

} // namespace launchlint
