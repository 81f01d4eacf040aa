#include "Driver/Linking/Neighbours.h"
#include "Cache/Encoding.h"
#include "IR/Forms.h"
#include "Project/Flags/SameBuild.h"
#include "Support/Paths.h"
#include "Support/Stamps.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace launchlint {

struct NeighbourOrder {
  std::string File, Root, Beside;
  bool JoinsHip = false;
  /// Its position in what `BuildFinder::flagsBeside` gives.
  size_t Command = 0;
};
LAUNCHLINT_FIELDS(NeighbourOrder, File, Root, Beside, JoinsHip, Command)

Neighbours::Loaded::Loaded(JobResult Exported)
    : Failure(std::move(Exported.Failure)), WantedMacro(std::move(Exported.Parsed.WantedMacro)) {
  if (!Exported.Passes.empty())
    Bytes = std::move(Exported.Passes.front());
  HasParseErrors = Exported.Parsed.HasErrors;
  Digest = digestOf(Bytes) + (HasParseErrors ? "!" : "") + WantedMacro;
}

std::unique_ptr<ir::Module> Neighbours::Loaded::open() {
  std::unique_ptr<ir::Module> Opened;
  if (Failure.empty() && !Bytes.empty())
    Failure = toString(ir::decodeOnDemand(Bytes).moveInto(Opened));
  return Opened;
}

Neighbours::Neighbours(Planner &Plans, Overlays Given, const CacheFolder *Cache, Exporter Export)
    : Plans(Plans), Given(std::move(Given)), Export(std::move(Export)), Kept(Cache),
      Names(Kept, this->Given) {}

Programs &Neighbours::programsIn(StringRef Root) {
  auto DatabaseOf = [this](StringRef File) {
    SaveAndRestore Quiet(Plans.builds().IsQuiet, true);
    return Plans.builds().databaseOf(File);
  };
  if (auto Known = ByRoot.find(Root); Known != ByRoot.end())
    return Known->second;
  std::string Real = realPath(Root);
  Kept.addProject(Real);
  return ByRoot.try_emplace(Root, Names, Real, DatabaseOf).first->second;
}

Expected<Job> Neighbours::jobFor(StringRef Order) {
  // What is wrong with a file's flags is said when it is linted.
  SaveAndRestore Unwarned(Plans.Warnings);
  SaveAndRestore Quiet(Plans.builds().IsQuiet, true);
  NeighbourOrder What;
  Decoder{Order}.read(What);
  InputFile Source{.File = What.File,
                   .Folder = realPath(What.Root),
                   .Overlays = &Given,
                   .JoinsHip = What.JoinsHip};
  if (ArrayRef Commands = Plans.builds().flagsBeside(What.File, What.Beside);
      What.Command < Commands.size())
    Source.Flags = Commands[What.Command];
  Expected<std::vector<Job>> Jobs = Plans.plan(Source);
  if (!Jobs)
    return Jobs.takeError();
  Jobs->front().Request.IsNeighbour = true;
  Jobs->front().Wants = {};
  return std::move(Jobs->front());
}

Neighbours::Loaded *Neighbours::load(const NeighbourOrder &What, const CompileFlags &Flags,
                                     bool MayParse) {
  std::string Key = Encoder().encode(What.File, What.JoinsHip, Flags.forClang(), Flags.Dialect,
                                     Flags.NamesDialect, Flags.BuiltBy, Flags.Archs);
  if (auto Known = Files.find(Key); Known != Files.end())
    return &Known->second;
  std::string Order = Encoder().encode(What);
  Expected<Job> Work = jobFor(Order);
  std::optional<JobResult> Exported =
      Work ? Export(*Work, Order, MayParse) : JobResult{.Failure = toString(Work.takeError())};
  return Exported ? &Files.try_emplace(Key, std::move(*Exported)).first->second : nullptr;
}

Neighbours::Loaded *Neighbours::load(StringRef File, const ParseRequest &For, bool MayParse) {
  constexpr size_t MostCommands = 4;
  BuildFinder &Builds = Plans.builds();
  SaveAndRestore Quiet(Builds.IsQuiet, true);
  NeighbourOrder What{File.str(), For.ProjectRoot, For.File,
                      For.Dialect == Vendor::Amd && For.platform() == Vendor::Amd};
  ArrayRef Commands = Builds.flagsBeside(File, For.File);
  if (Commands.empty())
    return load(What, {}, MayParse);
  CompileFlags Own = flagsOf(For);
  Own.Dialect = For.platform();
  SmallVector<size_t> Fitting =
      commandsOfSameBuild(Own, Builds.flagsBeside(For.File, For.File), Commands);
  if (Fitting.empty() || Fitting.size() > MostCommands)
    return &OfOtherBuild;
  // Any of them may be the one, unless it is for a machine without GPUs. So they must agree.
  Loaded *Chosen = nullptr;
  for (size_t Each : Fitting) {
    What.Command = Each;
    Loaded *Next = load(What, Commands[Each], MayParse);
    if (!Next || !Next->Failure.empty())
      return Next;
    if (!Chosen || !Chosen->WantedMacro.empty())
      Chosen = Next;
    else if (Next->WantedMacro.empty() && Next->Digest != Chosen->Digest)
      return &OfOtherBuild;
  }
  return Chosen;
}

} // namespace launchlint
