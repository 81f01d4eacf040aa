#pragma once

#include "Model/Term.h"

namespace launchlint {

/// Whether the symbol is a size or the number of elements of a tensor, a matrix or an image.
bool isMeasure(const Term *Unknown);

/// Ties each of `Inputs` that is a measure to the other measures of its object
/// that `Goal` tests, so that a witness describes an object that can exist.
const Term *withMeasuresInStep(TermPool &Terms, const Term *Goal,
                               llvm::ArrayRef<const Term *> Inputs, bool MayBeEmpty);

/// Whether a limit on a symbol of one list may limit one of the other, as a limit on `x.numel()`
/// does `x.size(0)`.
bool mayLimitEachOther(llvm::ArrayRef<const Term *> Few, llvm::ArrayRef<const Term *> Others);

} // namespace launchlint
