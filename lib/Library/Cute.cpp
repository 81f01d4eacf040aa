#include "Library/Cute.h"

namespace launchlint {

const Value *callStaticInteger(Machine &Run, const Call &Made) {
  const ir::Class *Class = Made.owner();
  if (!Class || Class->Library != "cute" || Class->Name != "C" ||
      (!Made.Callee->IsConversion && Made.Callee->Operator != ir::Operator::Call) ||
      Class->Arguments->size() != 1 || !Class->Arguments->front().IsNumber)
    return nullptr;
  const ir::Node *Number = Class->Arguments->front().Value;
  return Run.literal(Number->Value, Number->Type);
}

} // namespace launchlint
