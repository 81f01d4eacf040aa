#pragma once

#include "Interpret/Machine.h"

namespace launchlint {

class Interpreter;

/// What a library's model says of a call or a construction. Null if it has none, or if the library
/// would run code of the project's that the model leaves out.
const Value *askModels(Interpreter &Run, const Call &Made);

/// A container that is moved from is left empty. Does nothing to any other argument.
void noteMove(Interpreter &Run, const Value *Source, const ir::Node *Written);

/// Whether a library's function may run the project's code, other than a lambda that it is handed.
bool mayCallBack(const Call &Made, Memory &Store);

/// The host function that a value is, or null.
const ir::Function *callbackIn(const Value *Held);

} // namespace launchlint
