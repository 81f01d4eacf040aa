#pragma once

#include "Model/Facts.h"
#include "Model/StatedInput.h"

namespace launchlint {

/// The values at a launch that the configuration gives a range, each with that range.
std::vector<std::pair<const Term *, const StatedInput *>>
statedValuesOf(const Launch &Call, llvm::ArrayRef<StatedInput> Stated);

/// Makes each launch reachable only within the stated ranges, as an `assert` in the code would.
void applyStatedInputs(UnitFacts &Facts, llvm::ArrayRef<StatedInput> Stated);

/// `rows` of `options->rows`. A name that ends otherwise, as `x.size(0)` does, stays whole.
llvm::StringRef memberNameOf(llvm::StringRef Name);

} // namespace launchlint
