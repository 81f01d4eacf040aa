#include "Frontend/TargetGroups.h"
#include "Arch/Arch.h"
#include "Frontend/ClangRun.h"
#include "Frontend/PassVisitor.h"
#include "Model/Effort.h"

using namespace llvm;

namespace launchlint {

const Slice &TargetGrouper::Pass::kernels() {
  return Whole ? *Whole : Whole.emplace(Slice::ofKernels(Map, {}));
}

Slice TargetGrouper::Pass::kernels(const SparedBodies &Spared) {
  return Spared.empty() ? kernels() : Slice::ofKernels(Map, Spared);
}

TargetGrouper::Pass &TargetGrouper::hostPass() {
  return OnHost ? *OnHost : OnHost.emplace(Host.map());
}

Error TargetGrouper::read(ArrayRef<Target> Targets, Effort &Spent) {
  if (!Host.testsArchitecture())
    return Error::success();
  PhaseTimer Timer(Spent, Phase::Preprocess);
  for (const Target &Each : Targets) {
    auto Alike = find_if(Readings, [&](const Reading &Earlier) {
      return !Earlier.Map.IsMisread && Host.sharesMap(*Earlier.Targets.front(), Each);
    });
    if (Alike != Readings.end()) {
      Alike->Targets.push_back(&Each);
      continue;
    }
    ++Spent.Read;
    Expected<CodeMap> Map = Host.mapFor(Each);
    if (!Map)
      return Map.takeError();
    Readings.emplace_back(std::move(*Map), Each);
  }
  return Error::success();
}

bool TargetGrouper::haveKernels() {
  auto HasOne = [](const CodeMap &Map) {
    return any_of(Map.Pieces, [](const Piece &Each) { return Each.Head.DeclaresKernel; });
  };
  return HasOne(Host.map()) ||
         any_of(Readings, [&](const Reading &Each) { return HasOne(Each.Map); });
}

void TargetGrouper::sliceHostPass(bool IsLinked) {
  uint64_t Hosts = hostPass().kernels().hash();
  HostHasBodies = Readings.empty() || any_of(Readings, [&](Reading &Each) {
                    return Each.Sliced.kernels().hash() == Hosts;
                  });
  Slice Kernels = HostHasBodies ? hostPass().kernels() : Slice::ofAllHeads(Host.map());
  Host.keepOnly(Slice::ofHostPass(Kernels, IsLinked));
}

/// Each kernel takes a slice of its own, which most targets can share.
SparedBodies TargetGrouper::sparedIn(Pass &Code, const BodyDemand &Demand) {
  constexpr size_t FewKernels = 2;
  if (Demand.Optional.size() <= FewKernels)
    return sparedBodies(Code.Map, Demand);
  auto [Known, IsNew] = SparedByKernels.try_emplace(Code.kernels().hash());
  if (IsNew)
    Known->second = sparedBodies(Code.Map, Demand);
  return Known->second;
}

/// Whether the kernels that only host code can find need no description but the host's.
bool TargetGrouper::canDoWithoutHostCode(const CodeMap &Map, const SparedBodies &Spared,
                                         const BodyDemand &Demand) {
  const std::set<std::string> &Names = Demand.NeedHostCode;
  auto IsSpared = [&](const std::string &Name) {
    return Spared.contains(Name) && Spared.at(Name).IsWhole;
  };
  return Names.empty() || (all_of(Names, IsSpared) && Slice::ofHeads(Map, Names).hash() ==
                                                          Slice::ofHeads(Host.map(), Names).hash());
}

TargetGrouper::Result TargetGrouper::group(const BodyDemand &Demand, const PassVisitor &Visitor) {
  Result Made{.HostServesTarget = Readings.empty()};
  auto &[Groups, SparedOnHost, HostServesTarget] = Made;
  if (!Demand.Optional.empty())
    SparedOnHost = sparedIn(hostPass(), Demand);
  if (Readings.empty())
    return Made;

  // A device pass's launches serve only to be compared with the host's.
  std::optional<Slice::Heads> Idle;
  if (Demand.ComparesLaunches || !Demand.NeedHostCode.empty())
    Idle = Slice::idleIn(Host.map(), Visitor.unreadBodies(),
                         HostHasBodies ? &hostPass().kernels() : nullptr);
  auto HashesOf = [&](const CodeMap &Map, const Slice &Kernels) {
    return std::pair(Kernels.hash(), Idle ? Slice::ofLaunches(Map, *Idle).hash() : 0);
  };
  std::pair Hosts = HashesOf(Host.map(), hostPass().kernels(SparedOnHost));

  for (auto &[Map, Sliced, Targets] : Readings) {
    if (Map.IsMisread) {
      Groups.push_back({.Targets = Targets, .IsUncompared = true});
      continue;
    }
    SparedBodies Spared = sparedIn(Sliced, Demand);
    Slice Kernels = Sliced.kernels(Spared);
    std::pair Hashes = HashesOf(Map, Kernels);
    if (Hashes == Hosts && Spared == SparedOnHost && (HostHasBodies || !Kernels.runsKernels())) {
      HostServesTarget = true;
      continue;
    }
    auto Alike = find_if(Groups, [&](const TargetGroup &Other) {
      return Other.Hashes == Hashes && Other.Spared == Spared;
    });
    if (Alike != Groups.end()) {
      append_range(Alike->Targets, Targets);
      sort(Alike->Targets);
      continue;
    }
    auto Twin = find_if(Groups, [&](const TargetGroup &Other) {
      return Other.Hashes.second == Hashes.second && Hashes.second != Hosts.second;
    });
    std::string LaunchesAsOn = Twin == Groups.end() ? "" : Twin->Targets.front()->Name;
    bool HasHostsCode = Hashes.second == Hosts.second || !LaunchesAsOn.empty();
    TargetGroup &New = Groups.emplace_back(
        TargetGroup{Targets, Hashes, std::move(Spared), HasHostsCode, LaunchesAsOn});
    New.OwnHeaders = Map.InstalledHeaders;
    New.Instantiators = Slice::hashOfInstantiators(Map);
    if (HasHostsCode && canDoWithoutHostCode(Map, New.Spared, Demand))
      New.Unneeded = Kernels.unneededBraces();
  }
  return Made;
}

} // namespace launchlint
