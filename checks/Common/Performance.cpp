#include "Common/Performance.h"

namespace launchlint {

Footprint footprintOf(const CheckContext &Context, const Kernel *Function) {
  return footprintOf(Function, Context.On, Context.Settings.Built, Context.Settings.MaxRegisters);
}

std::vector<Residency> runnableCases(const CheckContext &Context, const Launch &Call) {
  // The compiler chooses a tile kernel's threads.
  if (const Kernel *Launched = Context.kernelOf(Call); Launched && Launched->Tile)
    return {};
  std::vector<Residency> Cases = residenciesOf(Context.Facts, Context.Solve, Call, Context.On,
                                               footprintOf(Context, Context.kernelOf(Call)));
  llvm::erase_if(Cases, [&](const Residency &Fill) {
    bool IsSerial = Fill.Demand.Threads == 1 && Fill.Case.Blocks == Interval{1, 1};
    return !Fill.Resident || Fill.Resident->BlocksPerSM == 0 || IsSerial ||
           !Context.prove(Call,
                          {{Call.Block.Dim.begin(), Call.Block.Dim.end()}, Fill.Case.Condition});
  });
  return Cases;
}

void noteUnknownRegisters(Draft &Made, const Residency &Fill) {
  if (!Fill.Demand.Registers)
    Made.advise("registers are not known, and may make a wave smaller; --resources reads them");
}

} // namespace launchlint
