#pragma once

#include "Interpret/Value.h"

/// Objects that are made in storage of another type, as a project's own `Optional` makes them.
namespace launchlint {

class Interpreter;

/// Runs `new (place) T(...)`.
const Value *constructInPlace(Interpreter &Run, const ir::Node *New);

/// A pointer to the object of the wanted type which was made where a pointer to `Element` points.
/// Null if there is none.
const Value *objectIn(Interpreter &Run, const PointerValue *Start, const ir::Type *Element,
                      const ir::Type *Wanted);

} // namespace launchlint
