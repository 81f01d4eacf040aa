#include "Common/Violation.h"
#include "Solver/Footprint.h"

using llvm::formatv;

namespace launchlint {
namespace {

void onLaunch(CheckContext &Context, const Launch &Call) {
  const Arch &Limits = Context.limits();
  const Kernel *Launched = Context.kernelOf(Call);
  Footprint Needs = footprintOf(Launched, Context.On, Context.Settings.Built, std::nullopt);
  if (!Needs.Usage)
    return;
  int64_t Registers = Needs.Usage->Registers;
  int64_t Most = mostThreadsWith(Limits, Registers);
  // The compiler makes a block within the bounds fit, so a count that says otherwise is from an
  // older build. A block beyond them, or beyond the hardware's limit, is another check's finding.
  if (Most >= Limits.MaxThreadsPerBlock || Needs.MaxThreads > 0)
    return;
  std::optional<Violation> Found = findViolation(
      Context, Call, {.Values = Call.Block.Dim, .Limit = Number(Most)}, Failures::FromSource);
  int64_t Threads = 0;
  if (!Found || llvm::StringRef(Found->Measured).getAsInteger(10, Threads) ||
      Threads > Limits.MaxThreadsPerBlock)
    return;

  Draft &Made = report(Context, Call, *Found, Call.Block.Where,
                       formatv("block of {0} threads at {1} registers each needs {2} registers, "
                               "above the limit of %limit",
                               Threads, Registers, registersOfBlock(Limits, Threads, Registers)))
                    .limit(Limits.RegistersPerBlock);
  noteShape(Made, Call, Call.Block, "block", Found->Values);
  Made.note(Launched->Where,
            formatv("launch at most {0} threads, or declare __launch_bounds__({1}) to cap the "
                    "registers at {2}",
                    Most, Threads, registerCap(Limits, Threads, 0)));
}

} // namespace

const Check check::RegisterBudget{.Severity = Level::Error, .OnLaunch = onLaunch};

} // namespace launchlint
