#include "Support/Performance.h"

using llvm::formatv;

namespace launchlint {
namespace {

void onKernel(CheckContext &Context, const Kernel &Function) {
  const Arch &Limits = Context.limits();
  Footprint Needs = footprintOf(Context, &Function);
  if (!Needs.Usage || Needs.Usage->SpillStores == 0 || Needs.MaxThreads <= 0 || !Needs.MinBlocks)
    return;
  // Spills are the bounds' doing only if their cap is below the hardware's, and was reached.
  int64_t Cap = registerCap(Limits, *Needs.MaxThreads, *Needs.MinBlocks);
  if (Cap >= Limits.MaxRegistersPerThread ||
      registersOfWarp(Limits, Needs.Usage->Registers) != registersOfWarp(Limits, Cap))
    return;

  Draft &Made = Context.report(
      Level::Warning, Function, Function.Effective->Where,
      formatv("the bounds cap '{0}' at {1} registers, and it spills {2} bytes per thread",
              Function.Name, Cap, Needs.Usage->SpillStores));
  for (int64_t Fewer = std::min(*Needs.MinBlocks, Limits.MaxBlocksPerSM) - 1; Fewer > 0; --Fewer)
    if (int64_t More = registerCap(Limits, *Needs.MaxThreads, Fewer); More > Cap) {
      Made.advise(formatv("a second argument of {0} would allow {1} registers", Fewer, More));
      return;
    }
  Made.advise("a lower first argument, and so smaller blocks, would allow more registers");
}

} // namespace

const Check check::PerfSpills{.OnByDefault = false, .OnKernel = onKernel};

} // namespace launchlint
