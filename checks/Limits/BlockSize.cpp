#include "Common/HardwareLimits.h"

namespace launchlint {
namespace {

void checkTile(CheckContext &Context, const Launch &Call, const Kernel &Launched) {
  std::optional<Violation> Found =
      findViolation(Context, Call, {.Values = Call.Block.Dim, .Limit = 1}, Failures::FromSource);
  if (!Found)
    return;
  Draft &Made =
      report(Context, Call, *Found, Call.Block.Where,
             llvm::formatv("block of {0} threads exceeds the 1 that the tile kernel '{1}' "
                           "is launched with",
                           Found->Measured, Launched.Name));
  noteShape(Made, Call, Call.Block, "block", Found->Values);
  Made.note(Launched.Tile, "the compiler chooses its threads; pass a block of 1");
}

void onLaunch(CheckContext &Context, const Launch &Call) {
  if (const Kernel *Launched = Context.kernelOf(Call); Launched && Launched->Tile)
    checkTile(Context, Call, *Launched);
  else
    checkBlockLimits(Context, Call, Failures::FromSource);
}

} // namespace

const Check check::BlockSize{.Severity = Level::Error, .OnLaunch = onLaunch};

} // namespace launchlint
