#include "Check.h"

namespace launchlint {
namespace {

void onLaunch(CheckContext &Context, const Launch &Call) {
  if (Call.MayReadError || Call.IsForAnyCaller || Call.IsGraphNode)
    return;
  Context
      .report(Level::Warning, Call, Call.Where,
              "nothing looks at the error of this launch, so a refusal would go unnoticed")
      .advise(llvm::formatv("test {0}GetLastError() after it; waiting for the device does not "
                            "report a launch that was refused",
                            Context.limits().Maker == Vendor::Amd ? "hip" : "cuda"));
}

} // namespace

const Check check::IgnoredError{.OnByDefault = false, .OnLaunch = onLaunch, .ReadsLimits = false};

} // namespace launchlint
