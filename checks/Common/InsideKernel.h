#pragma once

#include "Check.h"

namespace launchlint {

/// Puts a launch's arguments, block and grid into a term from the kernel's body. Null if it needs
/// an argument that is not known as a number.
const Term *asLaunched(const CheckContext &Context, const Launch &Call, const Term *Inner);

/// Whether the condition has a test such as `cc >= 900`. The kernel may be another on that GPU.
bool mayBeForAnotherGpu(const Term *Condition);

/// A thread that is sure to make an access, and how far that reaches.
struct Overrun {
  int64_t End = 0, Available = 0;
  /// " when threadIdx.x is 255", or empty.
  std::string When;
  Claim Claimed;
  Proof Proven;
};

/// Finds a thread of the launch whose access ends beyond `Available` bytes, whatever the data and
/// the inputs are. An access at an unknown place counts as one byte. `Sizes` are those of the
/// launch that are to blame.
std::optional<Overrun> findOverrun(const CheckContext &Context, const Launch &Call,
                                   const SharedAccess &Access, const Term *Available,
                                   llvm::ArrayRef<const Term *> Sizes);

} // namespace launchlint
