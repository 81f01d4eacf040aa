#include "Common/Violation.h"
#include "LaunchUse.h"
#include "Solver/Footprint.h"

using llvm::formatv;

namespace launchlint {
namespace {

void onLaunch(CheckContext &Context, const Launch &Call) {
  const Arch &Limits = Context.limits();
  const Kernel *Launched = Context.kernelOf(Call);
  if (!Launched || !Launched->Body.HeaviestAt || Launched->Effective || Launched->BlockSize ||
      Launched->Tile || Context.On.DefaultBound || Call.OnRefusal == Reaction::Expects ||
      Call.Reached->dependsOn(Symbol::Valid))
    return;
  Footprint Needs =
      footprintOf(Launched, Context.On, Context.Settings.Built, Context.Settings.MaxRegisters);
  if (Needs.Usage || !Needs.RegisterCap)
    return;
  int64_t Most = mostThreadsWith(Limits, *Needs.RegisterCap);
  Context.forEachExact(Call, Call.Block.Dim, [&](llvm::ArrayRef<int64_t> Block, const Path &) {
    int64_t Threads = productOf(Block);
    if (Threads <= Most || !isLargeBlock(Limits, Threads))
      return;
    // One declaration of bounds settles all the kernel's launches.
    for (Draft &Earlier : Context.Drafts)
      if (Earlier.Proven && Earlier.Kernel == Launched->BaseName &&
          llvm::any_of(Earlier.Notes,
                       [&](const Note &Each) { return Each.Where == Launched->Where; })) {
        if (Earlier.Where.Line != Call.Where.Line && Context.prove(Call, Context.Current))
          Earlier.note(Call.Where, formatv("it is launched with {0} threads here too", Threads));
        return;
      }
    int64_t Cap = registerCap(Limits, Threads, 0);
    bool IsAbove = Launched->Body.LikelyRegisters > Cap;
    Draft &Made = Context.report(
        IsAbove ? Level::Warning : Level::Remark, Call, Call.Block.Where,
        formatv("block of {0} threads may be refused: it allows {1} registers per thread, and "
                "'{2}' looks heavy enough to {3}",
                Threads, Cap, Launched->Name, IsAbove ? "need more" : "come close"));
    noteShape(Made, Call, Call.Block, "block", Block);
    Made.note(Launched->Body.HeaviestAt, "this is a guess, from " + Launched->Body.Heaviest)
        .note(Launched->Where,
              formatv("declare __launch_bounds__({0}), which makes every compiler fit the block",
                      Threads));
  });
}

} // namespace

const Check check::RegisterRisk{.OnLaunch = onLaunch};

} // namespace launchlint
