#include "Project/Planner.h"
#include "Frontend/GpuSwitch.h"
#include "Project/Config/CheckSelection.h"
#include "Project/TargetChoice.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "Support/Stamps.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace launchlint {

Planner::Planner(PlanOptions Given)
    : Options(std::move(Given)), Builds(Tree, Options.FindsBuild, Warnings) {
  if (Options.Flags.ToolkitPath.empty())
    if (auto Path = sys::Process::GetEnv("LAUNCHLINT_CUDA_PATH"); Path && !Path->empty())
      Options.Flags.ToolkitPath = *Path == "builtin" ? *Path : absolutePath(*Path, workingFolder());
}

Error Planner::load() {
  if (!Options.Flags.Problems.empty())
    return createStringError(Options.Flags.Problems.front());
  const std::string &Toolkit = Options.Flags.ToolkitPath;
  if (!Toolkit.empty() && Toolkit != "builtin" && !fs::is_directory(Toolkit))
    return createStringError("--cuda-path: " + Toolkit +
                             " is not a folder; 'builtin' needs no toolkit");
  std::set<std::string> Ignored;
  if (Error Failure = selectChecks(Options.Checks, Ignored))
    return Failure;
  if (Error Failure = Resources.load(Options.Resources, Warnings))
    return Failure;
  return Options.Build.empty() ? Error::success() : Builds.name(Options.Build);
}

const std::string &Planner::configFileFor(StringRef Folder) {
  if (!Options.ConfigFile.empty())
    return Options.ConfigFile;
  auto [Known, IsNew] = ConfigFiles.try_emplace(Folder);
  std::string &File = Known->second;
  if (!IsNew)
    return File;
  std::string OnDisk = configFileIn(Folder), Twin = joinPath(Folder, ".launchlint.yml");
  if (!OnDisk.empty() && OnDisk != Twin && fs::exists(Twin) && !fs::equivalent(OnDisk, Twin))
    Warnings.insert(Twin + " is not read, because .launchlint.yaml lies beside it");
  auto IsAdded = [&](StringRef Path) {
    return Options.AddedFiles && Options.AddedFiles->contains(joinPath(
                                     realPath(path::parent_path(Path)), path::filename(Path)));
  };
  auto WasThere = [&](StringRef Path) {
    return (Options.SettingsTexts && Options.SettingsTexts->contains(realPath(Path))) ||
           (!OnDisk.empty() && (Path == OnDisk || fs::is_regular_file(Path)) && !IsAdded(Path));
  };
  for (const std::string &Path : {joinPath(Folder, ".launchlint.yaml"), Twin})
    if (File.empty() && WasThere(Path))
      File = Path;
  if (File.empty() && path::has_parent_path(Folder))
    File = configFileFor(path::parent_path(Folder));
  // A file's first configuration applies to the earlier run too, so that old mistakes stay old.
  if (!OnDisk.empty() && (File.empty() || IsAdded(File)))
    File = OnDisk;
  return File;
}

Expected<SourceText> Planner::readSettings(StringRef Path) const {
  if (const auto *Texts = Options.SettingsTexts)
    if (auto Given = Texts->find(realPath(Path)); Given != Texts->end())
      return SourceText{Given->second};
  return readText(Path, MaxSourceBytes);
}

Expected<std::unique_ptr<Profile>> Planner::loadProfile(StringRef ConfigFile) {
  auto Loaded = std::make_unique<Profile>(
      Profile{.Settings = {.Checks = defaultChecks()}, .Database = ArchDatabase::builtin()});
  Config &Settings = Loaded->Settings;
  if (!ConfigFile.empty()) {
    Expected<SourceText> File = readSettings(ConfigFile);
    if (!File)
      return errorAt(ConfigFile, File.takeError());
    if (Error Failure = parseConfig(File->Text, ConfigFile).moveInto(Settings))
      return Failure;
    Warnings.insert(Settings.Warnings.begin(), Settings.Warnings.end());
  }
  if (Error Failure = selectChecks(Options.Checks, Settings.Checks))
    return Failure;
  if (Options.Strict)
    Settings.Checks.insert(NotAnalysedCheck.str());

  append_range(Settings.ArchFiles, Options.ArchFiles);
  for (const std::string &Path : Settings.ArchFiles) {
    Expected<SourceText> File = readSettings(Path);
    if (!File)
      return errorAt(Path, File.takeError());
    if (Error Failure = Loaded->Database.merge(File->Text, Path))
      return Failure;
    ArchTexts.emplace_back(Path, File->Text);
    Loaded->DataDigest += ":" + digestOf(File->Text);
  }

  const ArchDatabase &Database = Loaded->Database;
  if (Error Failure = namedTargets(Database, Settings.Targets, "").takeError())
    return errorAt(ConfigFile + ":" + Twine(Settings.TargetsLine), std::move(Failure));
  if (Error Failure =
          namedTargets(Database, Settings.Targets, Settings.Gpu).moveInto(Loaded->Configured))
    return errorAt(ConfigFile + ":" + Twine(Settings.GpuLine), std::move(Failure));
  for (const Config::PartTargets &Part : Settings.Parts)
    if (Error Failure = namedTargets(Database, Part.Targets, "").takeError())
      return errorAt(ConfigFile + ":" + Twine(Part.Line), std::move(Failure));
  if (Error Failure =
          namedTargets(Database, Options.Archs, Options.Gpu).moveInto(Loaded->Requested))
    return Failure;
  return Loaded;
}

Expected<const Profile &> Planner::profileFor(StringRef Folder) {
  const std::string &File = configFileFor(Folder);
  auto [Known, IsNew] = Profiles.try_emplace(File);
  if (IsNew)
    if (Error Failure = loadProfile(File).moveInto(Known->second))
      ProfileErrors[File] = toString(std::move(Failure));
  if (!Known->second)
    return createStringError(ProfileErrors[File]);
  return *Known->second;
}

const Config *Planner::settingsOf(StringRef File) {
  Expected<const Profile &> Under = profileFor(path::parent_path(File));
  if (Under)
    return &Under->Settings;
  consumeError(Under.takeError());
  return nullptr;
}

ArchDatabase Planner::allArchs() const {
  ArchDatabase All = ArchDatabase::builtin();
  // Each file has been merged before, and its mistakes reported.
  for (const auto &[Path, Yaml] : ArchTexts)
    consumeError(All.merge(Yaml, Path));
  return All;
}

bool Planner::isExcluded(StringRef Path) {
  // An excluded folder may well have a configuration of its own.
  StringRef Last;
  for (StringRef Folder = path::parent_path(Path); !Folder.empty();
       Folder = path::parent_path(Folder)) {
    StringRef File = configFileFor(Folder);
    if (File.empty() || std::exchange(Last, File) == File)
      continue;
    Expected<const Profile &> Under = profileFor(Folder);
    if (!Under)
      consumeError(Under.takeError());
    else if (Under->Settings.excludes(Path))
      return true;
  }
  return false;
}

std::string Planner::projectRoot(const InputFile &Source) {
  StringRef Folder = path::parent_path(Source.File);
  std::string Working = workingFolder();
  for (StringRef Root : {checkoutOf(Folder), path::parent_path(configFileFor(Folder)),
                         StringRef(Source.Folder), StringRef(Working), Folder})
    if (isWithin(Folder, Root) && !isHugeTree(Root))
      return Root.str();
  return "";
}

bool Planner::links(const InputFile &Source) {
  const Config *Settings = settingsOf(Source.File);
  std::string Root = Options.Links && Settings && Settings->Links ? projectRoot(Source) : "";
  // What lies in a build folder or a hidden one is no part of the project.
  return !Root.empty() && findUpwards(path::parent_path(Source.File), [&](StringRef Folder) {
                            return Folder == Root || isSkippedFolder(Folder);
                          }) == Root;
}

/// PyTorch's extension builder passes PyTorch's own headers with `-I`.
static bool isInstalledFolder(StringRef Folder, StringRef File) {
  auto IsInstalled = [](StringRef Path) {
    return Path.contains("/site-packages/") || Path.contains("/dist-packages/");
  };
  return IsInstalled(Folder) && !IsInstalled(File);
}

/// Whose GPUs a file is built for, where no target says so.
static Vendor platformOf(const CompileFlags &Flags, Vendor Dialect) {
  if (Flags.defines("__HIP_PLATFORM_NVIDIA__") || Flags.defines("__HIP_PLATFORM_NVCC__"))
    return Vendor::Nvidia;
  return Flags.Dialect.value_or(Flags.defines("__HIP_PLATFORM_AMD__") ? Vendor::Amd : Dialect);
}

/// Whether the flags switch on the code for AMD's GPUs, as `-DUSE_ROCM` does, and none for
/// NVIDIA's. A switch for HIP does not tell, since projects set it for NVIDIA's too.
static bool switchesToAmd(const CompileFlags &Flags) {
  StringMap<bool> IsOn;
  for (StringRef Flag : Flags.MacroFlags)
    IsOn[macroOf(Flag)] = Flag.starts_with("-D") &&
                          !is_contained({"0", "false", "off"}, Flag.split('=').second.lower());
  auto Switches = [&](StringRef Platform, Vendor Maker) {
    return any_of(IsOn, [&](const auto &Each) {
      return Each.second && Each.first().contains(Platform) && isGpuSwitch(Each.first(), Maker);
    });
  };
  return !Flags.Dialect && platformOf(Flags, Vendor::Amd) == Vendor::Amd &&
         Switches("ROCM", Vendor::Amd) && !Switches("CUDA", Vendor::Nvidia);
}

/// PyTorch's builder defines it for AMD, so no file of an extension says so.
static void defineRocmSwitch(std::vector<std::string> &MacroFlags) {
  if (none_of(MacroFlags, [](StringRef Flag) { return macroOf(Flag) == "USE_ROCM"; }))
    MacroFlags.emplace_back("-DUSE_ROCM");
}

Job Planner::makeJob(const InputFile &Source, const Profile &Under, CompileFlags Flags) {
  bool HasCommand = Flags != CompileFlags();
  Flags.append(Under.Settings.Flags);
  Flags.append(Options.Flags);
  Warnings.insert(Flags.Problems.begin(), Flags.Problems.end());

  // hipcc compiles a .cu file as HIP, and on NVIDIA's platform nvcc compiles a .hip file.
  Vendor Dialect =
      Flags.Dialect == Vendor::Amd || Source.JoinsHip ? Vendor::Amd : Tree.dialectOf(Source.File);
  // Unlike nvcc, hipcc takes a .cpp file for GPU code.
  bool GoesToHost = Dialect == Vendor::Nvidia
                        ? !Flags.NamesDialect
                        : Source.Flags && !Flags.Dialect && Flags.Archs.empty();
  bool FromFile = Options.Flags.Archs.empty() && !Source.Flags;
  TargetChoice Choice =
      chooseTargets(Under,
                    {.File = Source.File,
                     .Dialect = platformOf(Flags, Dialect),
                     .PrefersAmd = switchesToAmd(Flags),
                     .IsNamed = Source.Folder.empty(),
                     .RequestedBy = Options.Archs.empty() ? "--gpu" : "--arch",
                     .Built = Flags.Archs,
                     .BuiltBy = FromFile ? CompileDatabase::FileName.data() : "the compiler flags"},
                    Warnings);
  // A program has one platform, whatever the file's own targets are. Only its compiler knows
  // better.
  if (Source.JoinsPlatform && !Flags.Dialect && none_of(Choice.Targets, [&](const Target &On) {
        return On.Limits->Maker == Source.JoinsPlatform;
      }))
    Choice.Targets = Under.Database.defaultTargets(*Source.JoinsPlatform);
  for (Target &On : Choice.Targets)
    Targets.apply(On, Flags, Dialect, Under.Database, Warnings);

  ParseRequest Request{.File = Source.File,
                       .Dialect = Dialect,
                       .Targets = Choice.Targets,
                       .QuoteFolders = Flags.QuoteFolders,
                       .SystemIncludeFolders = Flags.SystemIncludeFolders,
                       .ForcedIncludes = Flags.ForcedIncludes,
                       .MacroFlags = Flags.hostMacroFlags(),
                       .Standard = Flags.Standard,
                       .ProjectRoot = projectRoot(Source),
                       .ToolkitPath = Flags.ToolkitPath,
                       .Shortcuts = Options.Shortcuts,
                       .Launchers = Under.Settings.Launchers,
                       .IsLinked = links(Source),
                       .IsPlainCxx = GoesToHost && !Tree.holdsGpuCode(Source.File)};
  Request.StopsForSwitch = !HasCommand && !Request.IsPlainCxx;
  if (!HasCommand && Request.platform() == Vendor::Amd)
    defineRocmSwitch(Request.MacroFlags);
  if (Source.Overlays)
    Request.Overlays = *Source.Overlays;
  if (Source.Text)
    Request.Overlays[Source.File] = *Source.Text;
  for (const std::string &Folder : Flags.IncludeFolders)
    (isInstalledFolder(Folder, Source.File) ? Request.SystemIncludeFolders : Request.IncludeFolders)
        .push_back(Folder);
  Job Work{.Request = std::move(Request),
           .Checks = {.Database = &Under.Database,
                      .Targets = Choice.Targets,
                      .TargetsAreDefaults = Choice.IsDefault,
                      .Enabled = Under.Settings.Checks,
                      .Options = Under.Settings.Options,
                      .Inputs = Under.Settings.Inputs,
                      .MaxRegisters = Flags.MaxRegisters},
           .Under = &Under,
           .TargetSource = Choice.Source,
           .Wants = Options.Wants};
  Resources.attach(Work, Flags, Warnings);
  return Work;
}

Expected<std::vector<Job>> Planner::plan(const InputFile &Source) {
  Expected<const Profile &> Under = profileFor(path::parent_path(Source.File));
  if (!Under)
    return Under.takeError();
  std::vector<CompileFlags> Commands =
      Source.Flags ? std::vector{*Source.Flags} : Builds.flagsOf(Source.File);
  if (Commands.empty())
    Commands.emplace_back();
  std::vector<Job> Jobs;
  for (CompileFlags &Flags : Commands)
    Jobs.push_back(makeJob(Source, *Under, std::move(Flags)));
  return Jobs;
}

} // namespace launchlint
