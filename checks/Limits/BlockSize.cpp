#include "Common/HardwareLimits.h"

namespace launchlint {
namespace {

void onLaunch(CheckContext &Context, const Launch &Call) {
  checkBlockLimits(Context, Call, Failures::FromSource);
}

} // namespace

const Check check::BlockSize{.Severity = Level::Error, .OnLaunch = onLaunch};

} // namespace launchlint
