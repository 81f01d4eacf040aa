#pragma once

#include "Check.h"

namespace launchlint {

/// "with a = 1 and b = 2, " for the inputs that the claim quotes; empty if there are none. It names
/// the function whose inputs they are, if one is given.
std::string withInputs(const CheckContext &Context, const Claim &Made, const Proof &By,
                       const std::string &Function = "");

/// Whether the example makes an `end - begin` in the size negative, which is no empty input.
bool hasNegativeLength(const Term *Size, const Witness &Example);

} // namespace launchlint
