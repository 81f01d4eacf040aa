#include "Common/HardwareLimits.h"

namespace launchlint {
namespace {

void onLaunch(CheckContext &Context, const Launch &Call) {
  // The kernel's own bound gives the smaller failing input.
  if (!checkBounds(Context, Call, Failures::Unchecked))
    checkBlockLimits(Context, Call, Failures::Unchecked);
}

} // namespace

const Check check::UncheckedBlock{.OnByDefault = false, .OnLaunch = onLaunch};

} // namespace launchlint
