#pragma once

#include "Check.h"

/// Tells the problems that people run from remote ones, for inputs that the code does not bound.
namespace launchlint {

/// The check that reports these failures for all inputs, however remote.
llvm::StringRef uncheckedTwinOf(Strain Kind);

/// The condition that the inputs of `Size` make an ordinary problem. Null if a failure of that size
/// is never taken for an ordinary one.
const Term *ordinaryProblem(const CheckContext &Context, const Launch &Call, const Path &Way,
                            const Term *Size, Strain Kind);

/// Adds the way out, and what the finding has in common with others of the same cause.
void explainOrdinary(Draft &Made, const Launch &Call);

} // namespace launchlint
