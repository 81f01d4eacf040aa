#pragma once

#include "Interpret/Part.h"

namespace launchlint {

/// Blocks, choices and jumps.
class Statements : Part {
public:
  using Part::Part;

  void execute(const Node *Statement);
  /// Returns the value of its last statement.
  const Value *executeBlock(const Node *Block);
  /// Destructors are not run, so what they could write is forgotten where they would be.
  void accountForDestructorsOf(llvm::ArrayRef<const Value *> Objects);
  /// The same for the current frame's objects, but for its first few.
  void accountForDestructors(size_t Outliving = 0);
  /// The same for the temporaries of a full expression.
  void endExpression();

  /// The expression statement being run, whose value is not used.
  const Node *Discarded = nullptr;

private:
  void dispatch(const Node *Statement);
  /// `Outer` is how long `Frame::ToDestroy` was when it began.
  void endScope(size_t Outer);
  void executeIf(const Node *If);
  void enterByLabels(const Node *If);
  void executeSwitch(const Node *Switch);
  void executeReturn(const Node *Return);
  void arriveAt(const Node *Label);
  void accountForLostCode(const Node *Lost);
};

} // namespace launchlint
