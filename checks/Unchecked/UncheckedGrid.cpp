#include "Common/HardwareLimits.h"

namespace launchlint {
namespace {

void onLaunch(CheckContext &Context, const Launch &Call) {
  checkGridLimits(Context, Call, Failures::Unchecked);
}

} // namespace

const Check check::UncheckedGrid{.OnByDefault = false, .OnLaunch = onLaunch};

} // namespace launchlint
