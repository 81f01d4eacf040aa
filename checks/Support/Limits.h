#pragma once

#include "Support/Violation.h"

/// The hardware's limits, each judged in one place for its default check and its `unchecked-*`
/// twin.
namespace launchlint {

void checkBlockLimits(CheckContext &Context, const Launch &Call, Failures Wanted);
/// Returns whether it reported.
bool checkBounds(CheckContext &Context, const Launch &Call, Failures Wanted);
void checkGridLimits(CheckContext &Context, const Launch &Call, Failures Wanted);
void checkDynamicShared(CheckContext &Context, const Launch &Call, Failures Wanted);

/// The calls that may set that attribute of the launched kernel on this target, anywhere in the
/// translation unit; or only those whose value is not known.
std::vector<const SettingCall *> settingsFor(const CheckContext &Context, const Launch &Call,
                                             Setting What, bool OnlyUnknown = false);

} // namespace launchlint
