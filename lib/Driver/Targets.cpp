#include "Driver/Targets.h"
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

/// nvcc's `all` leaves out the architectures that it has dropped, as its `all-major` does.
static void addAllOfNvcc(const ArchDatabase &Database, std::vector<std::string> &Names) {
  const Arch &Oldest = *cantFail(Database.parseTargets("all-major")).front().Limits;
  for (const Arch &Limits : Database.archs())
    if (Limits.Maker == Vendor::Nvidia &&
        std::tie(Limits.Major, Limits.Minor) >= std::tie(Oldest.Major, Oldest.Minor))
      Names.push_back(Limits.Name);
}

/// A build's list is not launchlint's to refuse, so an unknown name costs only itself.
static std::vector<Target> targetsOfBuild(const ArchDatabase &Database, ArrayRef<std::string> Names,
                                          StringRef Source, std::set<std::string> &Warnings) {
  std::vector<std::string> Known;
  for (const std::string &Name : Names) {
    if (Name == "native" || Name == "Auto")
      continue;
    if (Name == "all")
      addAllOfNvcc(Database, Known);
    else if (Error Failure = Database.parseTargets(Name).takeError())
      Warnings.insert("ignoring a target from " + Source.str() + ": " +
                      toString(std::move(Failure)));
    else
      Known.push_back(Name);
  }
  return cantFail(namedTargets(Database, join(Known, ","), ""));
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
