#include "Common/InsideKernel.h"

using llvm::formatv;

namespace launchlint {
namespace {

void onLaunch(CheckContext &Context, const Launch &Call) {
  const Kernel *Launched = Context.kernelOf(Call);
  if (!Launched || !Launched->Body.ExternShared)
    return;
  const Term *Bytes = Context.Solve.onTarget(Call.Shared, Context.On);
  for (const SharedAccess &Access : Launched->Body.Accesses) {
    std::optional<Overrun> Found =
        Access.ArrayBytes ? std::nullopt : findOverrun(Context, Call, Access, Bytes, Call.Shared);
    if (!Found)
      continue;
    if (Bytes->is(0))
      Context
          .report(Level::Warning, Call, Call.SharedWhere,
                  formatv("'{0}' uses dynamic shared memory, but the launch gives it 0 bytes",
                          Launched->Name))
          .proven(Found->Claimed, Found->Proven)
          .note(Access.Where, formatv("'{0}' is accessed here", Access.Array))
          .advise("pass its size in bytes as the third launch argument");
    else
      Context
          .report(Level::Warning, Call, Call.SharedWhere,
                  formatv("'{0}' reaches {1} bytes into dynamic shared memory{2}, but the launch "
                          "gives it {3}",
                          Launched->Name, Found->End, Found->When, Found->Available))
          .proven(Found->Claimed, Found->Proven)
          .note(Access.Where, formatv("'{0}' is accessed here", Access.Array))
          .advise("the size is in bytes, and must cover every array that is carved from it");
    return;
  }
}

} // namespace

const Check check::SharedMemoryTooSmall{.OnLaunch = onLaunch, .ReadsLimits = false};

} // namespace launchlint
