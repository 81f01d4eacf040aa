#pragma once

#include "Common/Examples.h"
#include "Common/OrdinaryInputs.h"
#include "Solver/SourceBounds.h"

namespace launchlint {

/// Which failures a check is about.
enum class Failures : uint8_t {
  /// Those that the source makes certain, or admits by its own guards and clamps.
  FromSource,
  /// Those that need an input which nothing bounds.
  Unchecked,
  /// Those of the latter that a problem of ordinary size has.
  Ordinary,
};

/// A requirement on a number that is computed from a launch's values.
struct Requirement {
  llvm::ArrayRef<const Term *> Values;
  /// Gets `Values` as they are on one path. By default, it is their product.
  llvm::function_ref<const Term *(llvm::ArrayRef<const Term *>)> Measure;
  /// The measure must not exceed it; or, on the side `Below`, must not be zero.
  Number Limit = 0;
  Side Failing = Side::Above;
  /// If given, `Failures::FromSource` also finds the ordinary ones, unless their twin is enabled.
  Strain Ordinary = Strain::None;
};

/// Inputs under which a launch breaks a requirement, replayed and found to do so.
struct Violation {
  /// An error if it needs no particular input.
  Level Severity = Level::Error;
  Claim Claimed;
  Proof Proven;
  std::string Measured;
  llvm::SmallVector<int64_t, 3> Values;
  /// "with n = 2048, ", or empty if no input is involved.
  std::string With;
  bool IsPlaceholder = false;
  /// Given if it needs an ordinary input which nothing bounds.
  Strain Ordinary = Strain::None;
};

/// Puts each path on which the requirement may be broken to the judge, and prefers an error to a
/// warning.
std::optional<Violation> findViolation(const CheckContext &Context, const Launch &Call,
                                       const Requirement &Required, Failures Wanted);

/// Reports at `Argument`, with the inputs before the message.
Draft &report(CheckContext &Context, const Launch &Call, const Violation &Found,
              const Location &Argument, const llvm::Twine &Message);

/// Notes where a grid or a block was set, unless that is at the launch itself.
void noteShape(Draft &Made, const Launch &Call, const Shape &Set, llvm::StringRef What,
               llvm::ArrayRef<int64_t> Dimensions);

} // namespace launchlint
