#pragma once

#include "Check.h"

/// The notes that lead from a finding to the line to edit.
namespace launchlint {

/// The assignment that gave one of the launch's sizes that value, or `Otherwise`.
Location whereSet(const Launch &Call, const Term *Size, int64_t Value, const Location &Otherwise);

/// Notes the macros behind the sizes, and the tests that the proof passes or assumes.
void explainProof(Draft &Made, const CheckContext &Context, const Launch &Call);
/// Finds the call that supplied the claim's sizes, and notes each other file that they come from.
void traceSizes(Draft &Made, const CheckContext &Context, const Launch &Call);

} // namespace launchlint
