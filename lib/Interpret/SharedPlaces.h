#pragma once

#include "Interpret/Part.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace launchlint {

/// In a kernel's body: follows places in shared memory, and notes each access, each test of a
/// thread's index, and which of those tests all work lies behind.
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

  /// These note what may leave a trace outside the block: a store, a call that is not followed, and
  /// anything else.
  void noteStore(const Value *Target);
  void noteUnseenCall(const Call &Made);
  void noteWork();
  /// Sets `GuardsAllWork`, once the whole body has run.
  void markGuardsOfAllWork();

private:
  /// The paths on which work was noted.
  llvm::SmallPtrSet<const Term *, 8> Working;
  /// For each guard, the test that a thread with an item passes.
  std::vector<const Term *> Passing;
};

} // namespace launchlint
