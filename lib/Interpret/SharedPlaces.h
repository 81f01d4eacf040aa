#pragma once

#include "Interpret/Part.h"

namespace launchlint {

/// In a kernel's body: follows places in shared memory, and notes each access and each test of a
/// thread's index.
class SharedPlaces : Part {
public:
  using Part::Part;

  const Value *variable(const ir::Variable *Variable, const Node *Site);
  /// Moves by `Count` elements of `Element`; either may be null. It is an lvalue if `Access` is
  /// given.
  const Value *move(const SharedValue *From, const Value *Count, const ir::Type *Element,
                    const Node *Access);
  const Value *member(const SharedValue *From, const Node *Member);
  /// Null for what is no question to a `cooperative_groups::thread_block` about its threads.
  const Value *callThreadBlock(const Call &Made);
  void noteAccess(const SharedValue *Place);
  void noteIndexTests(const Term *Condition, const Node *Test);
};

} // namespace launchlint
