#include "Solver/Footprint.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

namespace launchlint {
namespace {

std::optional<int64_t> argumentOf(const std::optional<AttributeValue> &Argument) {
  return Argument ? Argument->Value : 0;
}

std::optional<int64_t> registerCapOf(const Kernel &Callee, const Footprint &Needs,
                                     const Arch &Limits, std::optional<int64_t> MaxRegisters) {
  if (!Needs.MaxThreads || !Needs.MinBlocks)
    return std::nullopt;
  int64_t Cap = registerCap(Limits, *Needs.MaxThreads, *Needs.MinBlocks);
  // Either attribute overrides -maxrregcount.
  if (Callee.MaxRegisters && !Callee.MaxRegisters->Value)
    return std::nullopt;
  if (Callee.MaxRegisters)
    MaxRegisters = Callee.MaxRegisters->Value;
  else if (*Needs.MaxThreads > 0)
    return Cap;
  if (MaxRegisters > 0 && Limits.Maker == Vendor::Nvidia)
    return std::min(Cap, std::max(*MaxRegisters, Limits.LeastRegisterCap));
  return Cap;
}

bool maySet(const UnitFacts &Facts, const Launch &Call, Setting What) {
  return llvm::any_of(Facts.Host.Settings, [&](const SettingCall &Set) {
    return Set.What == What &&
           (Set.KernelKey.empty() || Call.KernelKey.empty() || Set.KernelKey == Call.KernelKey);
  });
}

void applyBlockSize(const Kernel *Callee, LaunchCase &Case) {
  if (!Callee || !Callee->BlockSize || Case.Threads != Interval{1, 1})
    return;
  const std::optional<Dims> &Fixed = Callee->BlockSize->Value;
  Number Threads = 1;
  for (unsigned D = 0; D < 3; ++D) {
    Number Size = Fixed ? Number((*Fixed)[D]) : 0;
    Case.Block[D] = Fixed ? Amount({Size, Size}) : std::nullopt;
    Threads *= Size;
  }
  Case.Threads = Fixed ? Amount({Threads, Threads}) : std::nullopt;
}

/// Nothing of this size fits anywhere, and sums of two do not overflow.
int64_t saturated(Number Value) { return int64_t(std::clamp<Number>(Value, 0, INT64_MAX / 2)); }

} // namespace

Footprint footprintOf(const Kernel *Callee, const Target &On, const BuiltKernels *Built,
                      std::optional<int64_t> MaxRegisters) {
  Footprint Needs;
  if (!Callee)
    return Needs;
  Bounds Declared = Callee->Effective.value_or(Bounds());
  // A definition in another translation unit may add bounds.
  if (Callee->Effective || Callee->IsDefined) {
    Needs.MaxThreads = argumentOf(Declared.MaxThreads);
    Needs.MinBlocks = argumentOf(Declared.MinBlocks);
    Needs.MaxClusterBlocks = argumentOf(Declared.MaxClusterBlocks);
  }
  Needs.RegisterCap = registerCapOf(*Callee, Needs, *On.Limits, MaxRegisters);
  Needs.StaticShared = Callee->Body.StaticShared;
  Needs.StaticSharedIsExact = Callee->Body.StaticSharedIsExact;
  if (Callee->Body.Complete)
    Needs.Barriers = Callee->Body.HasBarrier ? 1 : 0;

  if (Built)
    if (auto Found = Built->find({Callee, On.Name}); Found != Built->end())
      Needs.Usage = &Found->second;
  if (Needs.Usage && Needs.Usage->Barriers)
    Needs.Barriers = Needs.Usage->Barriers;
  if (Needs.Usage && Needs.Usage->StaticShared) {
    Needs.StaticShared = *Needs.Usage->StaticShared;
    Needs.StaticSharedIsExact = true;
  }
  return Needs;
}

std::vector<Residency> residenciesOf(const UnitFacts &Facts, Solver &Solve, const Launch &Call,
                                     const Target &On, const Footprint &Needs) {
  Residency Common;
  std::optional<int64_t> Carveout = settingAt(Facts, Call, Setting::Carveout);
  Common.CacheConfig =
      maySet(Facts, Call, Setting::CacheConfig) ? settingAt(Facts, Call, Setting::CacheConfig) : 0;
  Common.Demand.Carveout = preferredCarveout(Carveout, Common.CacheConfig);
  bool CarveoutIsKnown =
      Carveout || (Common.CacheConfig && !maySet(Facts, Call, Setting::Carveout));
  if (!CarveoutIsKnown)
    Common.Demand.Carveout.reset();
  Common.Demand.Barriers = Needs.Barriers.value_or(0);
  if (Needs.Usage)
    Common.Demand.Registers = Needs.Usage->Registers;

  std::vector<Residency> All;
  for (LaunchCase &Case : casesOf(Solve, Call, On)) {
    applyBlockSize(Facts.kernelOf(Call, On.Name), Case);
    Residency &Fill = All.emplace_back(Common);
    Fill.Case = Case;
    Fill.Demand.SharedBytes =
        saturated(Number(Needs.StaticShared)) + (Case.Shared ? saturated(Case.Shared->Least) : 0);
    Fill.SharedIsExact =
        CarveoutIsKnown && Needs.StaticSharedIsExact && Case.Shared && Case.Shared->isExact();
    if (!Case.Threads || !Case.Threads->isExact())
      continue;
    Fill.Demand.Threads = saturated(Case.Threads->Least);
    Occupancy &Resident = Fill.Resident.emplace(occupancyOf(*On.Limits, Fill.Demand));
    if (Needs.MaxThreads > 0 && Fill.Demand.Threads > Needs.MaxThreads) {
      Resident.BlocksPerSM = Resident.Warps = 0;
      Resident.LimitedBy = Limiter::LaunchBounds;
    }
  }
  return All;
}

} // namespace launchlint
