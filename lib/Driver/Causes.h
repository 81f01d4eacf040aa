#pragma once

#include "Model/Finding.h"

namespace launchlint {

/// Makes the findings that share a cause notes of the first. It comes after all suppression, so
/// that a comment or a baseline's entry hides only its own launch. They must be sorted by place.
void groupByCause(std::vector<Finding> &Findings);

} // namespace launchlint
