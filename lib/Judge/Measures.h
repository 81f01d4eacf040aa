#pragma once

#include "Model/Term.h"

namespace launchlint {

/// Ties each of `Inputs` that measures a tensor, a matrix or an image to the other measures of it
/// that `Goal` tests, so that a witness describes an object that can exist.
const Term *withMeasuresInStep(TermPool &Terms, const Term *Goal,
                               llvm::ArrayRef<const Term *> Inputs, bool MayBeEmpty);

} // namespace launchlint
