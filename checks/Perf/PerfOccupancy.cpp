#include "Common/Performance.h"

using llvm::formatv;

namespace launchlint {
namespace {

/// A fraction, or a percentage if it is above 1.
constexpr CheckOption Threshold{"threshold", 0.5};

/// Of the block sizes that do best, the one nearest to the launch's own.
std::string adviceFor(const CheckContext &Context, const Launch &Call, const Residency &Fill) {
  const Arch &Limits = Context.limits();
  std::optional<int64_t> Bound = footprintOf(Context, Context.kernelOf(Call)).MaxThreads;
  std::vector<int64_t> Best =
      bestBlockSizes(Limits, Fill.Demand, Bound > 0 ? *Bound : Limits.MaxThreadsPerBlock);
  BlockDemand Better = Fill.Demand;
  if (!Best.empty())
    Better.Threads = std::ranges::min(
        Best, {}, [&](int64_t Threads) { return std::abs(Threads - Fill.Demand.Threads); });
  Occupancy Then = occupancyOf(Limits, Better);
  if (Then.Warps <= Fill.Resident->Warps)
    return formatv("no block size{0} does better on {1}", Bound > 0 ? " within the bounds" : "",
                   Context.On.Name);
  return formatv("blocks of {0} threads would reach {1} on {2}{3}", Better.Threads,
                 percent(Then.fraction()), Context.On.Name,
                 Better.SharedBytes ? ", with the same shared memory" : "");
}

void onLaunch(CheckContext &Context, const Launch &Call) {
  double Given = Context.option(Threshold);
  double Least = Given > 1 ? Given / 100 : Given;
  for (const Residency &Fill : runnableCases(Context, Call)) {
    const Occupancy &Resident = *Fill.Resident;
    // What is not known can only lower the occupancy, so an upper bound is enough.
    if (Resident.fraction() >= Least)
      continue;
    Draft &Made =
        Context.report(Level::Warning, Call, Call.Block.Where,
                       formatv("theoretical occupancy is {0}%limit, limited by {1}",
                               Fill.isExact() ? "" : "at most ", limiterName(Resident.LimitedBy)));
    Made.Limit = percent(Resident.fraction());
    Made.advise(adviceFor(Context, Call, Fill))
        .advise("low occupancy can be deliberate, so measure before changing it");
  }
}

} // namespace

const Check check::PerfOccupancy{.OnByDefault = false, .OnLaunch = onLaunch, .Options = Threshold};

} // namespace launchlint
