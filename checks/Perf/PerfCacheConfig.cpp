#include "Common/KernelSettings.h"
#include "Common/Performance.h"

using llvm::formatv;

namespace launchlint {
namespace {

/// Reports that the preference does something, with a note where it was set.
void report(CheckContext &Context, const Launch &Call, const Residency &Fill,
            const llvm::Twine &Effect, const llvm::Twine &Advice) {
  bool IsCarveout = settingAt(Context.Facts, Call, Setting::Carveout) == Fill.Demand.Carveout;
  std::string Preference = IsCarveout ? formatv("a carve-out of {0}%", *Fill.Demand.Carveout).str()
                                      : cacheConfigName(*Fill.CacheConfig);
  Draft &Made = Context.report(Level::Warning, Call, Call.Where, Preference + " " + Effect);
  for (const SettingCall *Set :
       settingsFor(Context, Call, IsCarveout ? Setting::Carveout : Setting::CacheConfig))
    Made.note(Set->Where, "preference set here; " + Advice);
}

void judge(CheckContext &Context, const Launch &Call, const Residency &Fill) {
  const Arch &Limits = Context.limits();
  const Occupancy &Resident = *Fill.Resident;
  if (Fill.Demand.SharedBytes == 0) {
    // Another launch of a kernel with `extern __shared__` may be the reason for the preference.
    const Kernel *Launched = Context.kernelOf(Call);
    if (Fill.SharedIsExact && Launched && !Launched->Body.ExternShared &&
        Fill.Demand.Carveout >= 50)
      report(
          Context, Call, Fill,
          formatv("takes room from the L1 cache, but '{0}' uses no shared memory", Launched->Name),
          "remove it, or prefer L1");
    return;
  }

  BlockDemand Free = Fill.Demand;
  Free.Carveout.reset();
  int64_t Possible = occupancyOf(Limits, Free).BlocksPerSM;
  // No preference gets a kernel with shared memory less than the smallest size above zero.
  int64_t Preferred =
      occupancyOf(Limits, {.Threads = 1, .SharedBytes = 1, .Carveout = Fill.Demand.Carveout})
          .SharedConfig;
  if (Resident.BlocksPerSM < Possible && Fill.SharedIsExact)
    report(Context, Call, Fill,
           formatv("leaves room for {0} of {1} bytes of shared memory, where {2} could be "
                   "resident",
                   counted(Resident.BlocksPerSM, "block"), Free.SharedBytes, Possible),
           "remove it, or prefer shared memory");
  else if (Resident.SharedOfBlock > Preferred)
    report(Context, Call, Fill,
           formatv("cannot be met, since one block needs {0} bytes of shared memory",
                   Free.SharedBytes),
           "remove it, or prefer shared memory");
}

void onLaunch(CheckContext &Context, const Launch &Call) {
  // Where the split is fixed, a preference does nothing.
  if (Context.limits().Carveouts.empty())
    return;
  for (const Residency &Fill : runnableCases(Context, Call))
    if (Fill.Demand.Carveout)
      judge(Context, Call, Fill);
}

} // namespace

const Check check::PerfCacheConfig{.OnByDefault = false, .OnLaunch = onLaunch};

} // namespace launchlint
