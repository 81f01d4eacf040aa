#pragma once

#include "Interpret/Frame.h"

/// A wrapper launches the kernel that its caller gives it, at the caller's sizes. A library's
/// function that is followed to its launch is one too.
namespace launchlint {

class Interpreter;

/// The outermost of the library's functions that are running, or null if the code is the project's.
const Frame *libraryCallAround(const Frame *Innermost);

/// The activation whose call the launch is shown and counted at; null if it is in no wrapper.
const Frame *wrapperOf(Interpreter &Run, const Launch &Made, const Value *Kernel);

/// Whether a test only turns a launch that would be refused into a stop. That is no way around the
/// launch, so a wrapper is taken to pass it.
bool checksLaunchLimit(Interpreter &Run, const ir::Node *Test, const Term *Holds);

/// What a test that came out as `Holds` is taken for. Such a check is passed, and whatever a
/// library tests of its own data counts as a status. The arms are those for false and true.
const Term *asSeenByCaller(Interpreter &Run, const ir::Node *Test, const Term *Holds,
                           std::array<const ir::Node *, 2> Arms);

} // namespace launchlint
