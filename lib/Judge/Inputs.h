#pragma once

#include "Solver/Witness.h"

/// The values that a witness may give to inputs, and how it says them.
namespace launchlint {

/// Whether it is an input that counts something: no flag, enum, text, address or fraction.
bool isCount(const Term *Unknown);

/// Makes the inputs positive, but for `Empty`, and keeps the measures of a tensor in step.
const Term *withPlausibleInputs(TermPool &Terms, const Term *Goal,
                                llvm::ArrayRef<const Term *> Inputs, const Term *Empty);

/// Holds each enum in the goal to its enumerators.
const Term *withEnumerators(TermPool &Terms, const Term *Goal);

/// `3`, `true`, `"max"` or `DType::F64`.
std::string valueText(const TermPool &Terms, const Term *Input, Number Value);

/// `n = 3 and mode = "max"`, for the inputs in the values; empty if they have none.
std::string inputsText(const TermPool &Terms, const Witness &Example,
                       llvm::ArrayRef<const Term *> Values);

} // namespace launchlint
