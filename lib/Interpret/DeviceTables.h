#pragma once

#include "Interpret/Value.h"

namespace launchlint {

class Interpreter;

/// What a `static` holds that is never written, and whose initialiser notes the properties of each
/// GPU in a loop. Null for any other.
const Value *deviceTable(Interpreter &Run, const ir::Node *Declaration);

} // namespace launchlint
