#include "Common/Performance.h"

using llvm::formatv;

namespace launchlint {
namespace {

/// After so many full waves, a partial one is a small part of the time.
constexpr int64_t EnoughWaves = 4;

void onLaunch(CheckContext &Context, const Launch &Call) {
  if (!Context.On.Multiprocessors)
    return;
  for (const Residency &Fill : runnableCases(Context, Call)) {
    const Amount &Grid = Fill.Case.Blocks;
    int64_t Wave = Fill.Resident->BlocksPerSM * *Context.On.Multiprocessors;
    if (!Grid || !Grid->isExact() || !Fill.SharedIsExact || Grid->Most <= Number(Wave) ||
        Grid->Most >= Number(EnoughWaves * Wave))
      continue;
    auto Blocks = int64_t(Grid->Most);
    int64_t Tail = Blocks % Wave;
    if (Tail == 0)
      continue;
    Draft &Made =
        Context.report(Level::Warning, Call, Call.Grid.Where,
                       formatv("grid of {0} blocks is {1} of {2} on the {3}, and a tail of {4}",
                               Blocks, counted(Blocks / Wave, "full wave"), Wave,
                               Context.On.Product, counted(Tail, "block")));
    Made.advise(formatv("the tail can take as long as a full wave; launch {0} blocks that loop, or "
                        "{1} or more with less work each",
                        Blocks - Tail, EnoughWaves * Wave));
    noteUnknownRegisters(Made, Fill);
  }
}

} // namespace

const Check check::PerfTail{.OnByDefault = false, .OnLaunch = onLaunch};

} // namespace launchlint
