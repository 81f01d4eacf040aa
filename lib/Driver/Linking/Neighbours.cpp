#include "Driver/Linking/Neighbours.h"
#include "Cache/Encoding.h"
#include "IR/Forms.h"
#include "Project/Flags/SameBuild.h"
#include "Support/Paths.h"
#include "Support/Stamps.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace launchlint {
namespace {

struct Wanted {
  std::string File, Root, Beside;
  bool JoinsHip = false;
  Vendor Platform = Vendor::Nvidia;
  /// Its position in what `BuildFinder::flagsBeside` gives.
  size_t Command = 0;
  std::string Switch;
};
LAUNCHLINT_FIELDS(Wanted, File, Root, Beside, JoinsHip, Platform, Command, Switch)

} // namespace

Neighbours::Loaded::Loaded(JobResult Exported)
    : Failure(std::move(Exported.Failure)), WantedMacro(std::move(Exported.Parsed.WantedMacro)),
      Switches(std::move(Exported.Parsed.Switches)) {
  if (!Exported.Passes.empty())
    Bytes = std::move(Exported.Passes.front());
  HasParseErrors = Exported.Parsed.HasErrors;
  Digest = digestOf(Bytes) + (HasParseErrors ? "!" : "") + WantedMacro;
  SwitchDigest = digestOf(Encoder().encode(Switches.Tested, Switches.LeftOut, Switches.IsOneSet));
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
  auto IsBuilt = [this](StringRef File) {
    SaveAndRestore Quiet(Plans.builds().IsQuiet, true);
    return Plans.builds().databaseOf(File) != nullptr;
  };
  if (auto Known = ByRoot.find(Root); Known != ByRoot.end())
    return Known->second;
  std::string Real = realPath(Root);
  Kept.addProject(Real);
  return ByRoot.try_emplace(Root, Names, Real, IsBuilt).first->second;
}

Expected<Job> Neighbours::jobFor(StringRef Order) {
  // What is wrong with a file's flags is said when it is linted.
  SaveAndRestore Unwarned(Plans.Warnings);
  SaveAndRestore Quiet(Plans.builds().IsQuiet, true);
  Wanted What;
  Decoder{Order}.read(What);
  InputFile Source{.File = What.File,
                   .Folder = realPath(What.Root),
                   .Overlays = &Given,
                   .JoinsHip = What.JoinsHip,
                   .JoinsPlatform = What.Platform};
  if (ArrayRef Commands = Plans.builds().flagsBeside(What.File, What.Beside); !Commands.empty())
    Source.Flags = Commands[What.Command];
  Expected<std::vector<Job>> Jobs = Plans.plan(Source);
  if (!Jobs)
    return Jobs.takeError();
  Jobs->front().Request.IsNeighbour = true;
  if (!What.Switch.empty())
    Jobs->front().Request.MacroFlags.push_back("-D" + What.Switch);
  Jobs->front().Wants = {};
  return std::move(Jobs->front());
}

std::optional<size_t> Neighbours::commandOf(StringRef File, const ParseRequest &For) {
  BuildFinder &Builds = Plans.builds();
  SaveAndRestore Quiet(Builds.IsQuiet, true);
  ArrayRef Commands = Builds.flagsBeside(File, For.File);
  if (Commands.empty())
    return 0;
  CompileFlags Own = flagsOf(For);
  Own.Dialect = For.platform();
  return commandOfSameBuild(Own, Builds.flagsBeside(For.File, For.File), Commands);
}

NameAnswer Neighbours::ask(const NameQuestion &Question, const ParseRequest &For, StringRef Own) {
  NameAnswer Answer = programsIn(For.ProjectRoot).seenFrom(Own).ask(Question);
  SaveAndRestore Quiet(Plans.builds().IsQuiet, true);
  if (Plans.builds().flagsBeside(For.File, For.File).size() > 1)
    erase_if(Answer.Hits, [&](const NameHit &Each) { return !commandOf(Each.File, For); });
  return Answer;
}

Neighbours::Loaded *Neighbours::load(StringRef File, const ParseRequest &For,
                                     const std::string &Switch, bool MayParse) {
  Loaded *Plain = exportWith(File, For, "", MayParse);
  if (!Plain || !Plain->Switches.lacksOnly(Switch))
    return Plain;
  Loaded *Switched = exportWith(File, For, Switch, MayParse);
  if (Switched && !std::exchange(Switched->HasAddedSwitch, true))
    Switched->SwitchDigest += Plain->SwitchDigest;
  return Switched;
}

Neighbours::Loaded *Neighbours::exportWith(StringRef File, const ParseRequest &For,
                                           const std::string &Switch, bool MayParse) {
  SaveAndRestore Quiet(Plans.builds().IsQuiet, true);
  Wanted What{File.str(),     For.ProjectRoot,
              For.File,       For.Dialect == Vendor::Amd && For.platform() == Vendor::Amd,
              For.platform(), commandOf(File, For).value_or(0),
              Switch};
  ArrayRef Commands = Plans.builds().flagsBeside(File, For.File);
  CompileFlags Flags = Commands.empty() ? CompileFlags() : Commands[What.Command];
  std::string Key =
      Encoder().encode(What.File, What.JoinsHip, What.Platform, Flags.forClang(), Flags.Dialect,
                       Flags.NamesDialect, Flags.BuiltBy, Flags.Archs, Switch);
  if (auto Known = Files.find(Key); Known != Files.end())
    return &Known->second;
  std::string Order = Encoder().encode(What);
  Expected<Job> Work = jobFor(Order);
  std::optional<JobResult> Exported =
      Work ? Export(*Work, Order, MayParse) : JobResult{.Failure = toString(Work.takeError())};
  // A build's own command has settled them.
  if (Exported && !Commands.empty())
    Exported->Parsed.Switches.IsOneSet = true;
  return Exported ? &Files.try_emplace(Key, std::move(*Exported)).first->second : nullptr;
}

} // namespace launchlint
