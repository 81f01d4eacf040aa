#include "Common/HardwareLimits.h"

namespace launchlint {
namespace {

void onLaunch(CheckContext &Context, const Launch &Call) {
  checkGridLimits(Context, Call, Failures::FromSource);
}

} // namespace

const Check check::GridSize{.Severity = Level::Error, .OnLaunch = onLaunch};

} // namespace launchlint
