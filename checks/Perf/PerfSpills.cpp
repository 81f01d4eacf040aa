#include "Common/Performance.h"

using llvm::formatv;

namespace launchlint {
namespace {

void onKernel(CheckContext &Context, const Kernel &Function) {
  const Arch &Limits = Context.limits();
  Footprint Needs = footprintOf(Context, &Function);
  if (!Needs.Usage || Needs.MaxThreads <= 0 || !Needs.MinBlocks)
    return;
  // NVIDIA's binaries give only the local memory, which may as well hold an array.
  bool IsCertain = Needs.Usage->SpillStores.has_value();
  int64_t Bytes = Needs.Usage->SpillStores.value_or(Needs.Usage->LocalBytes.value_or(0));
  if (Bytes == 0)
    return;
  // Spills are the bounds' doing only if their cap is below the hardware's, and was reached.
  int64_t Cap = registerCap(Limits, *Needs.MaxThreads, *Needs.MinBlocks);
  if (Cap >= Limits.MaxRegistersPerThread ||
      registersOfWarp(Limits, Needs.Usage->Registers) != registersOfWarp(Limits, Cap))
    return;

  Draft &Made = Context.report(
      IsCertain ? Level::Warning : Level::Remark, Function, Function.Effective->Where,
      formatv(IsCertain ? "the bounds make '{0}' spill %limit"
                        : "the bounds may make '{0}' spill: its local memory is %limit",
              Function.Name));
  Made.Limit = formatv("{0} bytes per thread at a cap of {1} registers", Bytes, Cap);
  if (!IsCertain)
    Made.advise("--ptxas-log tells spills from arrays");
  for (int64_t Fewer = std::min(*Needs.MinBlocks, Limits.MaxBlocksPerSM) - 1; Fewer > 0; --Fewer)
    if (int64_t More = registerCap(Limits, *Needs.MaxThreads, Fewer); More > Cap) {
      Made.advise(formatv("a second argument of {0} would allow {1} registers on {2}", Fewer, More,
                          Context.On.Name));
      return;
    }
  Made.advise("a lower first argument, and so smaller blocks, would allow more registers");
}

} // namespace

const Check check::PerfSpills{.OnByDefault = false, .OnKernel = onKernel};

} // namespace launchlint
