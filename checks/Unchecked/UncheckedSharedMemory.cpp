#include "Common/HardwareLimits.h"

namespace launchlint {
namespace {

void onLaunch(CheckContext &Context, const Launch &Call) {
  checkDynamicShared(Context, Call, Failures::Unchecked);
}

} // namespace

const Check check::UncheckedSharedMemory{.OnByDefault = false, .OnLaunch = onLaunch};

} // namespace launchlint
