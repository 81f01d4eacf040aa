#include "Project/TargetChoice.h"
#include "Output/Summary.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace launchlint {

Expected<std::vector<Target>> namedTargets(const ArchDatabase &Database, StringRef List,
                                           StringRef Gpu) {
  std::vector<Target> Targets;
  if (!List.empty())
    if (Error Failure = Database.parseTargets(List).moveInto(Targets))
      return Failure;
  SmallVector<StringRef> Names;
  // A name of the user's own may hold a comma.
  if (Gpu.contains(',') && errorToBool(Database.targetOfProduct(Gpu).takeError()))
    SplitString(Gpu, Names, ",");
  if (Names.empty() && !Gpu.empty())
    Names = {Gpu};
  for (StringRef Name : Names) {
    Target Card;
    if (Error Failure = Database.targetOfProduct(Name.trim()).moveInto(Card))
      return Failure;
    for (Target &On : Targets)
      if (On.Limits == Card.Limits && On.Product.empty())
        std::tie(On.Multiprocessors, On.Product) = std::tie(Card.Multiprocessors, Card.Product);
    if (none_of(Targets, [&](const Target &On) { return On.Product == Card.Product; }))
      Targets.push_back(Card);
  }
  return Targets;
}

std::vector<Target> configuredTargets(const Profile &Under, StringRef File) {
  const Config::PartTargets *Part = Under.Settings.partOf(File);
  return Part ? cantFail(namedTargets(Under.Database, Part->Targets, "")) : Under.Configured;
}

/// A build's list is not launchlint's to refuse, so an unknown name costs only itself. The
/// vendors of such names are added to `Lacking`.
static std::vector<Target> targetsOfBuild(const ArchDatabase &Database, ArrayRef<std::string> Names,
                                          StringRef Source, std::set<std::string> &Warnings,
                                          std::set<Vendor> &Lacking) {
  std::vector<std::string> Known;
  for (const std::string &Name : Names) {
    if (Name == "native" || Name == "Auto")
      continue;
    if (Error Failure = Database.parseTargets(Name).takeError()) {
      Warnings.insert("ignoring a target from " + Source.str() + ": " +
                      toString(std::move(Failure)));
      Lacking.insert(Name.starts_with("gfx") || Name.starts_with("amd") ? Vendor::Amd
                                                                        : Vendor::Nvidia);
    } else {
      Known.push_back(Name == "all" ? "all-nvcc" : Name);
    }
  }
  return cantFail(namedTargets(Database, join(Known, ","), ""));
}

static std::vector<Target> madeBy(Vendor Maker, std::vector<Target> Targets) {
  erase_if(Targets, [&](const Target &On) { return On.Limits->Maker != Maker; });
  return Targets;
}

TargetChoice chooseTargets(const Profile &Under, const TargetQuery &Query,
                           std::set<std::string> &Warnings) {
  Vendor Preferred = Query.PrefersAmd ? Vendor::Amd : Query.Dialect;
  // CUDA sources are often built for AMD through hipify; HIP sources are seldom built for NVIDIA.
  auto Suited = [&](const std::vector<Target> &Named, bool Insists) {
    std::vector<Target> Own = madeBy(Preferred, Named);
    return Own.empty() && (Insists || Query.Dialect == Vendor::Nvidia) ? Named : Own;
  };
  if (auto Targets = Suited(Under.Requested, Query.IsNamed); !Targets.empty())
    return {Targets, Query.RequestedBy.str()};
  if (auto Targets = Suited(configuredTargets(Under, Query.File), false); !Targets.empty())
    return {Targets, sys::path::filename(Under.Settings.Path).str()};
  std::set<Vendor> Lacking;
  auto Built = targetsOfBuild(Under.Database, Query.Built, Query.BuiltBy, Warnings, Lacking);
  if (auto Targets = Suited(Built, true); !Targets.empty())
    return {Targets, Query.BuiltBy.str()};
  Vendor Maker = Lacking.size() == 1 ? *Lacking.begin() : Preferred;

  for (const char *Variable : {"CUDAARCHS", "TORCH_CUDA_ARCH_LIST", "PYTORCH_ROCM_ARCH"}) {
    if (Lacking.contains(Maker))
      break;
    std::string List = sys::Process::GetEnv(Variable).value_or("");
    SmallVector<StringRef> Words;
    SplitString(List, Words, ",; \t\"'");
    std::vector<std::string> Names(Words.begin(), Words.end());
    auto Targets =
        madeBy(Maker, targetsOfBuild(Under.Database, Names, Variable, Warnings, Lacking));
    if (!Targets.empty())
      return {Targets, Variable};
  }
  std::vector<Target> Defaults = Under.Database.defaultTargets(Maker);
  for (Target &On : Defaults)
    On.StandsIn = Lacking.contains(Maker);
  return {Defaults, Summary::DefaultTargets, /*IsDefault=*/true};
}

const Arch &TargetBuilder::inWave64(const Arch &Limits) {
  auto [Known, IsNew] = Wave64Archs.try_emplace(&Limits, Limits);
  Arch &Wide = Known->second;
  // An execution unit holds as many wavefronts as before, and the register file as many bytes.
  if (IsNew) {
    Wide.MaxThreadsPerSM = Limits.MaxThreadsPerSM / Limits.WarpSize * 64;
    Wide.WarpSize = 64;
  }
  return Wide;
}

void TargetBuilder::apply(Target &On, const CompileFlags &Flags, Vendor Dialect,
                          const ArchDatabase &Database, std::set<std::string> &Warnings) {
  On.MacroFlags = Flags.deviceMacroFlags(On.Name);
  if (On.Limits->Maker == Vendor::Amd) {
    On.BuiltBy = Toolchain::Clang;
    On.DefaultBound = Flags.DefaultBound;
    if (Flags.asksForWave64(On.Name) && On.Limits->WarpSize < 64)
      On.Limits = &inWave64(*On.Limits);
    return;
  }
  On.BuiltBy = Flags.BuiltBy;
  // HIP's headers define it from `__CUDA_ARCH__`.
  if (Dialect == Vendor::Amd)
    On.MacroFlags.emplace_back("-D__HIP_DEVICE_COMPILE__");
  auto Virtual = Flags.CompiledAs.find(On.Name);
  if (Virtual == Flags.CompiledAs.end())
    return;
  if (auto Source = expectedToOptional(Database.parseTargets(Virtual->second)))
    std::tie(On.Virtual, On.VirtualSuffix) =
        std::tie(Source->front().Limits, Source->front().Suffix);
  else
    Warnings.insert("checking " + On.Name + " with its own macros, because those of " +
                    Virtual->second + " are not known");
}

} // namespace launchlint
