#pragma once

#include "Check.h"

namespace launchlint {

/// Whether only a GPU with warps of another width gets to the finding, if what the tests on the way
/// compare with 32 or 64 is that width.
bool isForOtherWarps(const Draft &Made, const CheckContext &Context);

/// Makes a remark of a refusal that the code is ready for, and says whether it did.
bool lowerIfExpected(Draft &Made, const CheckContext &Context, const Launch &Call);

/// Lowers the level of a proven finding that the code may mean, or that may be about GPUs it never
/// runs on, and says why. These are guesses, so they never raise a level or drop a finding.
/// `PassesOn` says whether the same check finds nothing at the launch on another GPU.
void lowerByIntent(Draft &Made, const CheckContext &Context, const Launch &Call,
                   llvm::function_ref<bool(const Target &)> PassesOn);

} // namespace launchlint
