#pragma once

#include "Check.h"

namespace launchlint {

/// Whether the call, wherever it is in the translation unit, may be about the launched kernel and
/// may run on this target.
bool mayApply(const CheckContext &Context, const Launch &Call, const SettingCall &Set);

/// The calls that may set that attribute of the launched kernel.
std::vector<const SettingCall *> settingsFor(const CheckContext &Context, const Launch &Call,
                                             Setting What);

} // namespace launchlint
