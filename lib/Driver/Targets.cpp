#include "Driver/Targets.h"
#include "Output/Summary.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace launchlint {

static void addTarget(std::vector<Target> &Targets, const Target &New) {
  auto Same = find_if(Targets, [&](const Target &Old) { return Old.Name == New.Name; });
  if (Same == Targets.end())
    Targets.push_back(New);
  else
    Same->EmbedsPtx |= New.EmbedsPtx;
}

Expected<std::vector<Target>> namedTargets(const ArchDatabase &Database, StringRef List,
                                           StringRef Gpu) {
  std::vector<Target> Targets;
  if (!List.empty())
    if (Error Failure = Database.parseTargets(List).moveInto(Targets))
      return Failure;
  if (Gpu.empty())
    return Targets;
  Target Card;
  if (Error Failure = Database.targetOfProduct(Gpu).moveInto(Card))
    return Failure;
  if (none_of(Targets, [&](const Target &On) { return On.Limits == Card.Limits; }))
    Targets.push_back(Card);
  for (Target &On : Targets)
    if (On.Limits == Card.Limits)
      std::tie(On.Multiprocessors, On.Product) = std::tie(Card.Multiprocessors, Card.Product);
  return Targets;
}

/// What nvcc's `all` and `all-major` mean depends on its version, so the architectures that the
/// newest one has dropped are left out.
static void addAllOfNvcc(const ArchDatabase &Database, bool OnlyMajor, std::vector<Target> &Into) {
  auto Version = [](const Arch *Limits) { return std::pair(Limits->Major, Limits->Minor); };
  const Arch *Oldest = Database.defaultTargets(Vendor::Nvidia).front().Limits;
  for (const Arch &Limits : Database.archs())
    if (Limits.Maker == Vendor::Nvidia && Version(&Limits) >= Version(Oldest) &&
        (!OnlyMajor || Limits.Minor == 0 || &Limits == Oldest))
      addTarget(Into, {.Limits = &Limits, .Name = Limits.Name});
}

/// A build's list is not launchlint's to refuse, so an unknown name costs only itself.
static std::vector<Target> targetsOfBuild(const ArchDatabase &Database, ArrayRef<std::string> Names,
                                          StringRef Source, std::set<std::string> &Warnings) {
  std::vector<Target> Targets;
  for (const std::string &Name : Names) {
    if (Name == "all" || Name == "all-major") {
      addAllOfNvcc(Database, Name == "all-major", Targets);
      continue;
    }
    if (Name == "native" || Name == "Auto")
      continue;
    Expected<std::vector<Target>> Parsed = Database.parseTargets(Name);
    if (!Parsed) {
      Warnings.insert(
          ("ignoring a target from " + Source + ": " + toString(Parsed.takeError())).str());
      continue;
    }
    for (const Target &On : *Parsed)
      addTarget(Targets, On);
  }
  return Targets;
}

static std::vector<Target> madeBy(Vendor Maker, std::vector<Target> Targets) {
  erase_if(Targets, [&](const Target &On) { return On.Limits->Maker != Maker; });
  return Targets;
}

TargetChoice chooseTargets(const Profile &Under, const TargetQuery &Query,
                           std::set<std::string> &Warnings) {
  // CUDA sources are often built for AMD through hipify; HIP sources are seldom built for NVIDIA.
  auto Suited = [&](const std::vector<Target> &Named, bool Insists) {
    std::vector<Target> Own = madeBy(Query.Dialect, Named);
    return Own.empty() && (Insists || Query.Dialect == Vendor::Nvidia) ? Named : Own;
  };
  if (auto Targets = Suited(Under.Requested, Query.IsNamed); !Targets.empty())
    return {Targets, Query.RequestedBy.str()};
  if (auto Targets = Suited(Under.Configured, false); !Targets.empty())
    return {Targets, sys::path::filename(Under.Settings.Path).str()};
  if (auto Targets =
          Suited(targetsOfBuild(Under.Database, Query.Built, Query.BuiltBy, Warnings), true);
      !Targets.empty())
    return {Targets, Query.BuiltBy.str()};

  for (const char *Variable : {"CUDAARCHS", "TORCH_CUDA_ARCH_LIST", "PYTORCH_ROCM_ARCH"}) {
    std::string List = sys::Process::GetEnv(Variable).value_or("");
    SmallVector<StringRef> Words;
    SplitString(List, Words, ",; \t\"'");
    std::vector<std::string> Names(Words.begin(), Words.end());
    auto Targets = madeBy(Query.Dialect, targetsOfBuild(Under.Database, Names, Variable, Warnings));
    if (!Targets.empty())
      return {Targets, Variable};
  }
  return {Under.Database.defaultTargets(Query.Dialect), Summary::DefaultTargets};
}

} // namespace launchlint
