#include "Common/HardwareLimits.h"

namespace launchlint {
namespace {

void onLaunch(CheckContext &Context, const Launch &Call) {
  checkBounds(Context, Call, Failures::FromSource);
}

} // namespace

const Check check::ExceedsBounds{.Severity = Level::Error, .OnLaunch = onLaunch};

} // namespace launchlint
