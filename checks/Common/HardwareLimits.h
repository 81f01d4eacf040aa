#pragma once

#include "Common/Violation.h"

/// The hardware's limits, each judged in one place for its default check and its `unchecked-*`
/// twin.
namespace launchlint {

void checkBlockLimits(CheckContext &Context, const Launch &Call, Failures Wanted);
/// Returns whether it reported.
bool checkBounds(CheckContext &Context, const Launch &Call, Failures Wanted);
void checkGridLimits(CheckContext &Context, const Launch &Call, Failures Wanted);
void checkDynamicShared(CheckContext &Context, const Launch &Call, Failures Wanted);

int64_t staticSharedLimit(const Target &On);
/// The mode that allows most, of those that the launch may be under.
SizeMode sharedModeOf(const CheckContext &Context, const Launch &Call);

} // namespace launchlint
