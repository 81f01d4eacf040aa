#include "Common/Performance.h"

using llvm::formatv;

namespace launchlint {
namespace {

void onLaunch(CheckContext &Context, const Launch &Call) {
  if (!Context.On.Multiprocessors)
    return;
  int64_t SMs = *Context.On.Multiprocessors;
  for (const Residency &Fill : runnableCases(Context, Call)) {
    const Amount &Grid = Fill.Case.Blocks;
    int64_t Wave = Fill.Resident->BlocksPerSM * SMs;
    if (!Grid || Grid->Most < 1 || Grid->Most >= Number(Wave))
      continue;
    auto Blocks = int64_t(Grid->Most);
    std::string Subject =
        (Grid->isExact() ? "grid of " : "grid of at most ") + counted(Blocks, "block");
    if (Blocks < SMs) {
      Context
          .report(Level::Warning, Call, Call.Grid.Where,
                  formatv("{0} leaves {1} of the {2} SMs of the {3} idle", Subject, SMs - Blocks,
                          SMs, Context.On.Product))
          .advise(formatv("split the work into at least {0} blocks, or run other kernels beside it",
                          SMs));
      continue;
    }
    // A grid that is sized from the device, or must be resident, is under one wave by design.
    if (Call.IsCooperative || dependsOn(Call.Grid.Dim, Symbol::Device) || !Fill.SharedIsExact)
      continue;
    Draft &Made =
        Context.report(Level::Warning, Call, Call.Grid.Where,
                       formatv("{0} is under one wave of {1} on the {2}, though no SM stays idle",
                               Subject, Wave, Context.On.Product));
    Made.advise(formatv("its {0} SMs hold {1} each; more blocks would hide more latency", SMs,
                        counted(Fill.Resident->BlocksPerSM, "block")));
    noteUnknownRegisters(Made, Fill);
  }
}

} // namespace

const Check check::PerfSmallGrid{.OnByDefault = false, .OnLaunch = onLaunch};

} // namespace launchlint
